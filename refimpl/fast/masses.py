"""Masses of packed intervals. One that was rounded is worked out exactly only for a close call."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from math import ceil, floor
from operator import add, mul, sub
from typing import Any

from refimpl.core.rows import Cells, Classes, Rows
from refimpl.core.steps import Function
from refimpl.exact import Rational, ratio
from refimpl.exact.reals import between
from refimpl.fast.intervals import IntervalRows, scaled
from refimpl.uncertain.values import Cuts


class Points(Sequence[Rational]):
    """Many cuts, of which few will be wanted as fractions."""

    def __init__(self, points: list[int], scale: int) -> None:
        self.points, self.scale = points, scale

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: Any) -> Any:
        found = self.points[index]
        return Points(found, self.scale) if type(found) is list else ratio(found, self.scale)


class IntervalCells(IntervalRows):
    """One attribute's cells of some packed rows. `cuts` and `close` keep what a search found."""

    def __init__(self, rows: IntervalRows, attribute: int) -> None:
        exact = partial(_cells, rows.exact, attribute)
        super().__init__(rows.packed, rows.scales, rows.unit, rows.slack, exact)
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
        points = cuts.points if isinstance(cuts, Points) else scaled(cuts, self.scale)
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


def _cells(rows: Function, attribute: int) -> Cells:
    return [(values[attribute], label, weight) for values, label, weight, _ in rows()]


def column(plain: Function, rows: Rows, attribute: int) -> Any:
    if not isinstance(rows, IntervalRows):
        return plain(rows, attribute)
    if attribute not in rows.columns:
        rows.columns[attribute] = IntervalCells(rows, attribute)
    return rows.columns[attribute]


def missing(plain: Function, cells: Cells) -> Any:
    if not isinstance(cells, IntervalCells):
        return plain(cells)
    blanks, source = [row for row in cells.packed if row[0][cells.attribute] is None], cells.exact
    return IntervalRows(blanks, cells.scales, cells.unit, cells.slack, lambda: plain(source()))


def class_units(packed: Sequence[Any], classes: int) -> list[int]:
    """The mass of each class, in units."""
    masses = [0] * classes
    for _, label, weight in packed:
        masses[label] += weight
    return masses


def class_counts(plain: Function, rows: Any, classes: Classes) -> Any:
    if not isinstance(rows, IntervalRows):
        return plain(rows, classes)
    source = rows.exact
    return [
        _mass(units, rows.slack, rows.unit, partial(lambda c: plain(source(), classes)[c], label))
        for label, units in enumerate(class_units(rows.packed, len(classes)))
    ]


def cardinalities(plain: Function, cells: Cells, cuts: Cuts, classes: Classes) -> Any:
    if not isinstance(cells, IntervalCells):
        return plain(cells, cuts, classes)
    (table, slack), source = cells.table(cuts, len(classes)), cells.exact

    def exact(branch: int, label: int) -> Any:
        around = list(cuts[max(branch - 1, 0) : branch + 1])
        return plain([c for c in source() if c[1] == label], around, classes)[branch > 0][label]

    return [
        [_mass(units, slack, cells.unit, partial(exact, b, c)) for c, units in enumerate(masses)]
        for b, masses in enumerate(zip(*table, strict=True))
    ]


def _mass(units: Rational, slack: int, unit: int, exact: Function) -> Any:
    if units and slack:
        return between(max(floor(units) - slack, 0), ceil(units), unit, exact)
    return ratio(units, unit)
