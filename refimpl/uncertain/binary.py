"""One cut per node [extension], as in DTU and in Tsang et al.'s UDT.

Of the cuts between segments that leave `min_mass` on each side, it is the one with the least
conditional entropy over the known mass, and the lower one on a tie. Rough masses screen the cuts,
and only those too close to call are worked out exactly.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import log2
from operator import add, floordiv, sub
from typing import Any, NamedTuple

from refimpl.core.decisions import choose, smallest
from refimpl.core.information import Branches, conditional_entropy
from refimpl.exact import Rational, Real, ratio, shifted
from refimpl.uncertain.branches import Division, within
from refimpl.uncertain.sample import Sample
from refimpl.uncertain.segments import Divide, cardinalities, pool
from refimpl.uncertain.values import Row, limits

FEW = 8
"""Up to so many close cuts are weighed one by one; more, from one exact table of all segments."""


class BinaryCut(NamedTuple):
    """A division in two. The winner notes how many cuts were `equal` to it, itself too."""

    division: Division
    equal: int = 1

    @property
    def entropy(self) -> Real:
        """The conditional entropy over the known mass."""
        return conditional_entropy(self.division.known)


class _Contender(NamedTuple):
    cut: int
    entropy: Real


class Cuts:
    """The cuts of one attribute at one node. Cut i lies after segment i."""

    def __init__(self, sample: Sample, attribute: int, min_mass: Rational) -> None:
        self.sample, self.attribute, self.min_mass = sample, attribute, min_mass
        self.segments = pool(sample.rows, attribute)
        self._left = self._running_masses(sample.rough, floordiv)
        self._sizes = list(map(sum, zip(*self._left, strict=True)))
        self.allowed = self._allowed() if self._sizes else range(0)

    def at(self, cut: int) -> BinaryCut:
        """The division that one cut makes."""
        cuts = [self.segments.cut(cut)]
        return BinaryCut(Division(self.sample, self.attribute, cuts, _sides(self._left, cut)))

    def best(self) -> BinaryCut:
        """The best of the allowed cuts."""
        entropies = self._rough_entropies()
        bar = min(entropies) + 1e-13 * (len(self._left) + 1)
        close = [cut for cut, h in zip(self.allowed, entropies, strict=True) if h <= bar]
        if len(close) == 1:
            return self.at(close[0])
        if len(close) <= FEW:
            exact = [self.at(cut).entropy for cut in close]
        else:
            running = self._running_masses(self.sample.rows, ratio)
            exact = [conditional_entropy(_sides(running, cut)) for cut in close]
        choice = choose(list(map(_Contender, close, exact)), smallest("entropy"))
        return self.at(choice.winner.cut)._replace(equal=len(choice.rounds[0].best))

    def _running_masses(self, rows: list[Row], divide: Divide) -> list[list[Any]]:
        """For each class, its mass up to and including each segment."""
        classes = len(self.sample.counts)
        table = cardinalities(rows, self.attribute, self.segments, classes, divide)
        return [list(accumulate(masses)) for masses in table]

    def _allowed(self) -> range:
        """The cuts that leave `min_mass` on both sides."""
        sizes, total = self._sizes, self._sizes[-1]
        least, slack = shifted(self.min_mass, self.sample.places), total >> 50
        first = bisect_left(sizes, least - slack)
        stop = min(bisect_right(sizes, total - least + slack), len(sizes) - 1)
        while first < stop and sizes[first] <= least + slack and self._too_light(first, 0):
            first += 1
        while first < stop and total - sizes[stop - 1] <= least + slack:
            if not self._too_light(stop - 1, 1):
                break
            stop -= 1
        return range(first, stop)

    def _too_light(self, cut: int, side: int) -> bool:
        rows = within(self.sample.rows, self.attribute, *limits([self.segments.cut(cut)], side))
        return sum(row.weight for row in rows) < self.min_mass

    def _rough_entropies(self) -> list[float]:
        """Each allowed cut's conditional entropy, as H(side and class) − H(side)."""
        entropies = self._plogp_both_sides(self._sizes)
        for masses in self._left:
            if masses[-1]:
                entropies = list(map(sub, entropies, self._plogp_both_sides(masses)))
        return entropies

    def _plogp_both_sides(self, running: Sequence[int]) -> list[float]:
        total = self._sizes[-1]
        whole = running[-1] / total
        left = [mass / total for mass in running[self.allowed.start : self.allowed.stop]]
        return list(map(add, _plogp(left), _plogp([whole - p for p in left])))


def _sides(running: Branches, cut: int) -> Branches:
    return [[masses[cut] for masses in running], [masses[-1] - masses[cut] for masses in running]]


def _plogp(parts: list[float]) -> list[float]:
    return [p * log2(p) if p else 0.0 for p in parts]
