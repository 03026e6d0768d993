"""Masses of packed intervals. One that was rounded is worked out exactly only for a close call."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import ceil, floor
from operator import add, mul, sub
from typing import Any

from refimpl.core.rows import Classes, class_counts, column, missing
from refimpl.core.steps import Function
from refimpl.exact import Rational, ratio
from refimpl.exact.reals import between
from refimpl.uncertain.segments import cardinalities
from refimpl.uncertain.values import Cuts

Packed = tuple[Sequence[Any], int, int]
"""A row's scaled values, each a tuple of pieces or None, its class, and its weight in units."""


class Masses(Sequence[Any]):
    """Rows or cells, packed as in `intervals.py`. `exact` gives the same by the plain steps."""

    def __init__(
        self, packed: list[Packed], scales: list[int], unit: int, slack: int, exact: Function
    ) -> None:
        self.packed, self.scales, self.unit, self.slack = packed, scales, unit, slack
        self.exact: Callable[[], Sequence[Any]] = exact

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.exact())

    def __getitem__(self, index: Any) -> Any:
        return self.exact()[index]

    def class_units(self, classes: Classes) -> list[int]:
        """The mass of each class, in units."""
        masses = [0] * len(classes)
        for _, label, weight in self.packed:
            masses[label] += weight
        return masses

    def class_counts(self, classes: Classes) -> list[Any]:
        source = self.exact
        return [
            self._mass(units, self.slack, partial(lambda c: class_counts(source(), classes)[c], c))
            for c, units in enumerate(self.class_units(classes))
        ]

    def _mass(self, units: Rational, slack: int, exact: Function) -> Any:
        if units and slack:
            return between(max(floor(units) - slack, 0), ceil(units), self.unit, exact)
        return ratio(units, self.unit)


class Points(Sequence[Rational]):
    """Many cuts, of which few will be wanted as fractions."""

    def __init__(self, points: list[int], scale: int) -> None:
        self.points, self.scale = points, scale

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: Any) -> Any:
        found = self.points[index]
        return Points(found, self.scale) if type(found) is list else ratio(found, self.scale)


class IntervalCells(Masses):
    """One attribute's cells of some packed rows. `cuts` and `close` keep what a search found."""

    def __init__(self, rows: Masses, attribute: int) -> None:
        source = rows.exact
        super().__init__(
            rows.packed, rows.scales, rows.unit, rows.slack, lambda: column(source(), attribute)
        )
        self.attribute, self.scale = attribute, rows.scales[attribute]
        self.cuts: Points | None = None
        self.close: dict[Rational, Any] = {}

    def sample(self, most: int) -> list[Any]:
        """Evenly spaced cells that have a value, for a picture: their weights are rounded."""
        known = [(v[self.attribute], c, w) for v, c, w in self.packed if v[self.attribute]]
        return [
            ([(ratio(a, self.scale), ratio(b, self.scale), p) for a, b, p in v], c, w / self.unit)
            for v, c, w in known[:: -(-len(known) // most)]
        ]

    def table(self, cuts: Cuts, classes: int) -> tuple[list[list[int]], int]:
        """For each class, its mass in each branch, in units; and the slack in all of them.

        An interval adds to the density of the branches that it covers, which are summed last.
        """
        points = scaled(cuts, self.scale)
        table, steps = ([[0] * (len(points) + 1) for _ in range(classes)] for _ in range(2))
        attribute, slack = self.attribute, self.slack
        for values, label, weight in self.packed:
            for lo, hi, p in values[attribute] or ():
                first, last, masses = bisect_left(points, lo), bisect_left(points, hi), table[label]
                if first == last and p == 1:
                    masses[first] += weight
                    continue
                density, rest = divmod(-weight * p, width := hi - lo or 1)
                slack += width if rest else 0
                if first == last:
                    masses[first] -= density * width
                else:
                    masses[first] -= density * (points[first] - lo)
                    masses[last] -= density * (hi - points[last - 1])
                    steps[label][first + 1] -= density
                    steps[label][last] += density
        lengths = [0, *map(sub, points[1:], points), 0]
        covered = (map(mul, accumulate(each), lengths) for each in steps)
        return [list(map(add, *pair)) for pair in zip(table, covered, strict=True)], slack

    def missing(self) -> Masses:
        blanks, source = [row for row in self.packed if row[0][self.attribute] is None], self.exact
        return Masses(blanks, self.scales, self.unit, self.slack, lambda: missing(source()))

    def cardinalities(self, cuts: Cuts, classes: Classes) -> list[list[Any]]:
        (table, slack), source = self.table(cuts, len(classes)), self.exact

        def exact(branch: int, label: int) -> Any:
            around = list(cuts[max(branch - 1, 0) : branch + 1])
            own = [cell for cell in source() if cell[1] == label]
            return cardinalities(own, around, classes)[branch > 0][label]

        return [
            [self._mass(units, slack, partial(exact, b, c)) for c, units in enumerate(masses)]
            for b, masses in enumerate(zip(*table, strict=True))
        ]

    def segment_cuts(self) -> Points:
        if self.cuts is not None:
            return self.cuts
        opened: dict[int, int] = {}  # at each end point, intervals that start less those that stop
        attribute, single = self.attribute, set()
        for values, _, _ in self.packed:
            for lo, hi, _ in values[attribute] or ():
                opened[lo] = opened.get(lo, 0) + 1
                opened[hi] = opened.get(hi, 0) - 1
                if lo == hi:
                    single.add(lo)
        ends = sorted(opened)
        covered = accumulate(map(opened.__getitem__, ends), initial=0)
        reach = [
            (before if inside else end, end)
            for before, end, inside in zip([0, *ends], ends, covered, strict=False)
            if inside or end in single
        ]
        self.cuts = Points([(a[1] + b[0]) // 2 for a, b in pairwise(reach)], self.scale)
        return self.cuts


def scaled(cuts: Cuts, scale: int) -> list[Any]:
    """Cuts on their column's scale."""
    if isinstance(cuts, Points):
        return cuts.points
    return [ratio(cut.numerator * scale, cut.denominator) for cut in cuts]
