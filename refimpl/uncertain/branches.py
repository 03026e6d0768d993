"""Step 9, the branches [claim], and how a row is divided among them [reading].

A row goes down each branch with its weight times the probability that its value lies there, and
its value is conditioned on lying there. A row whose value is missing goes by shares.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate
from operator import floordiv

from refimpl.core.information import Branches, sizes
from refimpl.core.shares import shares
from refimpl.exact import Rational
from refimpl.uncertain.sample import Sample
from refimpl.uncertain.segments import Segments, cardinalities
from refimpl.uncertain.values import Row, condition, limits


def within(rows: Iterable[Row], attribute: int, low: Rational, high: Rational) -> Iterator[Row]:
    """The part of each row whose value is known to lie in (low, high]."""
    for number, label, weight, values in rows:
        if value := values[attribute]:
            probability, given = condition(value, low, high)
            if probability:
                if given != value:
                    values = (*values[:attribute], given, *values[attribute + 1 :])
                yield Row(number, label, weight * probability, values)


class Division:
    """A node's rows, divided at the cuts of one attribute.

    `rough` holds each branch's known class masses in fixed point, and `known` the exact ones.
    """

    def __init__(
        self, sample: Sample, attribute: int, cuts: Sequence[Rational], rough: Branches
    ) -> None:
        self.sample, self.attribute, self.cuts, self.rough = sample, attribute, cuts, rough
        self.missing = [row for row in sample.rows if row.values[attribute] is None]

    @cached_property
    def known(self) -> Branches:
        """The class masses of each branch, over the rows whose value is known."""
        return [self.sample.class_masses(self._known_rows(b)) for b in range(len(self.cuts) + 1)]

    @cached_property
    def shares(self) -> list[Rational] | None:
        """Each branch's share of the rows whose value is missing, if there are any."""
        return shares(sizes(self.known)) if self.missing else None

    @cached_property
    def branches(self) -> Branches:
        """The class masses of each branch, once the missing values are shared out."""
        if self.shares is None:
            return self.known
        missing = self.sample.class_masses(self.missing)
        return [
            [mass + share * extra for mass, extra in zip(known, missing, strict=True)]
            for known, share in zip(self.known, self.shares, strict=True)
        ]

    def children(self) -> list[Sample]:
        """The rows of each branch."""
        return [
            Sample(tuple(counts), partial(self._rows, branch), self.sample.width_bits)
            for branch, counts in enumerate(self.branches)
        ]

    def _rows(self, branch: int) -> Iterator[Row]:
        yield from self._known_rows(branch)
        if self.shares and (share := self.shares[branch]):
            for number, label, weight, values in self.missing:
                yield Row(number, label, weight * share, values)

    def _known_rows(self, branch: int) -> Iterator[Row]:
        return within(self.sample.rows, self.attribute, *limits(self.cuts, branch))


class SegmentDivision(Division):
    """A branch for each segment [claim], or for each value of a nominal attribute [extension]."""

    def __init__(
        self, sample: Sample, attribute: int, segments: Segments, cuts: Sequence[Rational]
    ) -> None:
        self.segments = segments
        rough = cardinalities(sample.rough, attribute, segments, len(sample.counts), floordiv)
        super().__init__(sample, attribute, cuts, list(zip(*rough, strict=True)))

    @cached_property
    def known(self) -> Branches:
        """The table of probabilistic cardinalities."""
        rows, classes = self.sample.rows, len(self.sample.counts)
        return list(zip(*cardinalities(rows, self.attribute, self.segments, classes), strict=True))

    def _known_rows(self, branch: int) -> Iterator[Row]:
        """With so many branches, look only at the rows that can reach this one."""
        low, high = limits(self.cuts, branch)
        rows, starts, reach = self._by_start
        nearby = range(bisect_left(reach, low), bisect_right(starts, high))
        return within(map(rows.__getitem__, reversed(nearby)), self.attribute, low, high)

    @cached_property
    def _by_start(self) -> tuple[list[Row], list[Rational], list[Rational]]:
        """The known rows by their lowest point, those points, and the highest point so far."""
        spans = sorted(
            (min(piece.lo for piece in value), max(piece.hi for piece in value), i)
            for i, row in enumerate(self.sample.rows)
            if (value := row.values[self.attribute])
        )
        starts, stops, order = zip(*spans, strict=True)
        return [self.sample.rows[i] for i in order], list(starts), list(accumulate(stops, max))


def reaches_two_branches(rows: Iterable[Row], attribute: int, cuts: Sequence[Rational]) -> bool:
    """Whether at least two branches have known mass, which makes the attribute a candidate."""
    reached = set()
    for row in rows:
        for lo, hi, _ in row.values[attribute] or ():
            last = bisect_left(cuts, hi)
            reached |= {last, last if lo == hi else bisect_right(cuts, lo)}
        if len(reached) >= 2:
            return True
    return False
