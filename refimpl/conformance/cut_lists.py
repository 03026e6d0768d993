"""Every cut that an attribute offers at a node. A node's record keeps only the best one."""

from collections.abc import Iterator
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from refimpl.c45.splits import least_side, threshold
from refimpl.core.cuts import every_cut
from refimpl.core.information import Branches, conditional_entropy, sizes
from refimpl.core.splits import midpoint
from refimpl.core.tree import Node
from refimpl.exact import Rational, Real, ratio
from refimpl.methods import AnyModel
from refimpl.uncertain.segments import cardinalities, pool
from refimpl.uncertain.values import training_rows


class Option(NamedTuple):
    """A cut, and the known weight of each class on its two `sides`.

    Each side must weigh at least `least`. In C4.5 the cut is moved down from the `middle` of two
    values, and their `gap` must be above `min_gap`.
    """

    cut: Rational
    sides: Branches
    least: Rational = 0
    middle: Rational | None = None
    gap: Rational = 1
    min_gap: Rational = 0

    @property
    def lighter_side(self) -> Rational:
        """The known weight of the lighter side."""
        return min(sizes(self.sides))

    @property
    def allowed(self) -> bool:
        """Whether the cut may be chosen."""
        return self.lighter_side >= self.least and self.gap > self.min_gap

    @property
    def entropy(self) -> Real:
        """The conditional entropy over the known weight: the least wins."""
        return conditional_entropy(self.sides)


def cut_options(model: AnyModel, node: Node, attribute: int) -> list[Option]:
    """The cuts from low to high; none where the attribute's branches are not found by a contest."""
    if model.schema.attributes[attribute].kind == "nominal":
        return []
    if model.method != "uncertain":
        return list(_between_values(model, node, attribute))
    binary = model.settings.split == "binary"
    return list(_between_segments(model, node, attribute)) if binary else []


def _between_values(model: AnyModel, node: Node, attribute: int) -> Iterator[Option]:
    rows, settings = node.why.rows, model.settings
    column = rows.table.columns[attribute]
    for cut in every_cut(rows, attribute):
        sides, middle = [rows.unscaled(cut.left), rows.unscaled(cut.right)], midpoint(column, cut)
        if model.method == "c45":
            least = least_side(sum(sizes(sides)), len(node.counts), settings.min_rows)
            gap = column.levels[cut.high] - column.levels[cut.low]
            yield Option(threshold(column, cut), sides, least, middle, gap, settings.min_gap)
        else:
            yield Option(middle, sides)


def _between_segments(model: AnyModel, node: Node, attribute: int) -> Iterator[Option]:
    assert model.table is not None
    rows, scale = list(node.why.rows), training_rows(model.table)[1][attribute]
    segments = pool(rows, attribute)
    by_class = cardinalities(rows, attribute, segments, len(node.counts))
    lefts = list(zip(*map(accumulate, by_class), strict=True))
    for cut, left in zip(segments.cuts(), lefts, strict=False):
        right = list(map(sub, lefts[-1], left))
        yield Option(ratio(cut, scale), [left, right], model.settings.min_mass)
