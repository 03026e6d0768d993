"""The best place to cut a numeric attribute: the least conditional entropy, then the lower cut.

>>> cells = [(1, "a", 1), (2, "a", 1), (5, "b", 1), (None, "b", 1)]
>>> every_cut(cells, "ab")[0]
Cut(low=1, high=2, left=[1, 0], right=[1, 1])
>>> best_cut(cells, "ab")
BestCut(cut=Cut(low=2, high=5, left=[2, 0], right=[0, 1]), possible=2, equal=1)
"""

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from refimpl.core.information import Counts, conditional_entropy
from refimpl.core.rows import Cells, Classes, class_counts
from refimpl.exact import Rational


class Cut(NamedTuple):
    """A cut between the neighbouring values `low` and `high`, with each side's class counts."""

    low: Rational
    high: Rational
    left: Counts
    right: Counts


class BestCut(NamedTuple):
    """The winning cut, how many were `possible`, and how many `equal` it, itself included."""

    cut: Cut
    possible: int
    equal: int


def every_cut(cells: Cells, classes: Classes, least: Rational = 0, gap: Rational = 0) -> list[Cut]:
    """Each cut between values more than `gap` apart that leaves `least` weight on both sides."""
    known = sorted((cell for cell in cells if cell[0] is not None), key=itemgetter(0))
    left, right = class_counts([], classes), class_counts(known, classes)
    cuts = []
    for (low, label, weight), (high, _, _) in pairwise(known):
        left[classes.index(label)] += weight
        right[classes.index(label)] -= weight
        if high - low > gap and min(sum(left), sum(right)) >= least:
            cuts.append(Cut(low, high, left.copy(), right.copy()))
    return cuts


def best_cuts(cuts: Sequence[Cut]) -> list[Cut]:
    """The cuts that leave the least entropy, from low to high; the first is taken."""
    entropies = [conditional_entropy([cut.left, cut.right]) for cut in cuts]
    least = min(entropies)
    return [cut for cut, h in zip(cuts, entropies, strict=True) if h is least or h == least]


def best_cut(
    cells: Cells, classes: Classes, least: Rational = 0, gap: Rational = 0
) -> BestCut | None:
    """The best of `every_cut`, or None if there is no cut."""
    if not (cuts := every_cut(cells, classes, least, gap)):
        return None
    best = best_cuts(cuts)
    return BestCut(best[0], len(cuts), len(best))
