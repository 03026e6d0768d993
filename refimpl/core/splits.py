"""The plain split [reading], which the cost-sensitive tree and the case-based classifier use.

A nominal attribute has a branch per declared value, and a numeric one has two. Both have one more,
the blank branch, for the rows whose value is missing.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from refimpl.core.cuts import BestCut, Cut, best_cut
from refimpl.core.rows import Masses, Rows
from refimpl.core.schema import Value
from refimpl.core.table import Column
from refimpl.core.tree import Node, Path, Split
from refimpl.exact import Rational, ratio


class PlainSplit(NamedTuple):
    """A split, the class counts of its branches with the blank one last, and how it was cut."""

    split: Split
    branches: list[Masses]
    best_cut: BestCut | None = None


def plain_split(rows: Rows, attribute: int) -> PlainSplit | None:
    """How the attribute divides the rows, or None if it is no candidate."""
    if rows.table.schema.attributes[attribute].kind == "nominal":
        branches = rows.by_value(attribute)
        return PlainSplit(Split(attribute), branches) if sum(map(any, branches)) >= 2 else None
    best = best_cut(rows, attribute)
    if best is None:
        return None
    split = Split(attribute, (midpoint(rows.table.columns[attribute], best.cut),))
    return PlainSplit(split, [best.cut.left, best.cut.right, best.blank], best)


def candidates(rows: Rows, attributes: Iterable[int]) -> list[PlainSplit]:
    """The plain splits of those attributes that are candidates."""
    return [split for attribute in attributes if (split := plain_split(rows, attribute))]


def midpoint(column: Column, cut: Cut) -> Rational:
    """Halfway between the two values that the cut separates."""
    points, scale = column.grid
    return ratio(points[cut.low] + points[cut.high], 2 * scale)


def descend(node: Node, values: Sequence[Value]) -> tuple[Path, Node]:
    """Follow a query down plain splits to a leaf, or to a node that has no branch for it."""
    path = []
    while node.split is not None:
        branch = node.split.branch(values)
        if branch is None:
            branch = len(node.children) - 1
        if (child := node.children[branch]) is None:
            break
        path.append((node, branch))
        node = child
    return tuple(path), node
