"""The plain split [reading], which the cost-sensitive tree and the case-based classifier use.

A nominal attribute has a branch per declared value, and a numeric one has two. Both have one more,
the blank branch, for the rows whose value is missing.

>>> crp = [(4, "healthy", 1), (9, "healthy", 1), (21, "sick", 1), (None, "sick", 1)]
>>> found = plain_split(crp, None, ["healthy", "sick"])
>>> found.split.cuts, found.branches, found.blank
((15,), [[2, 0], [0, 1]], [0, 1])
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from refimpl.core.cuts import BestCut, best_cut
from refimpl.core.information import Branches, Counts
from refimpl.core.rows import Cells, Classes, Values, class_counts, missing, value_counts
from refimpl.core.tree import Split
from refimpl.exact import Rational, ratio


class PlainSplit(NamedTuple):
    """A split, the class counts of its values' `branches` and its `blank` one, and its cut."""

    split: Split
    branches: Branches
    blank: Counts
    best_cut: BestCut | None = None


def midpoint(low: Rational, high: Rational) -> Rational:
    """cut = (a + b)/2, between the neighbouring values a and b"""
    return ratio(low + high, 2)


def blank_branch(without_value: Sequence[Any]) -> Sequence[Any]:
    """The extra branch holds the rows whose value is missing."""
    return without_value


def plain_split(
    cells: Cells, values: Values, classes: Classes, attribute: int = 0
) -> PlainSplit | None:
    """How an attribute divides its cells, or None if it is no candidate."""
    blank = class_counts(blank_branch(missing(cells)), classes)
    if values is not None:
        branches = value_counts(cells, values, classes)
        divides = sum(map(any, [*branches, blank])) >= 2
        return PlainSplit(Split(attribute), branches, blank) if divides else None
    if (best := best_cut(cells, classes)) is None:
        return None
    low, high, left, right = best.cut
    return PlainSplit(Split(attribute, (midpoint(low, high),)), [left, right], blank, best)
