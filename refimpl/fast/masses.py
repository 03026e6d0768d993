"""Masses of packed intervals. One that was rounded is worked out exactly only for a close call."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from operator import add, mul, sub
from typing import Any

from refimpl.core.information import Branches
from refimpl.core.rounding import rounded
from refimpl.core.rows import Cells, Classes, Rows
from refimpl.core.steps import Function
from refimpl.exact import Rational, Real, deferred, ratio
from refimpl.exact.reals import EPSILON, TINY
from refimpl.fast.intervals import IntervalRows, scaled

Cuts = Sequence[Rational]


class Points(Sequence[Rational]):
    """Many cuts, of which few will be wanted as fractions."""

    def __init__(self, points: list[int], scale: int) -> None:
        self.points, self.scale = points, scale

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: Any) -> Any:
        found = self.points[index]
        return Points(found, self.scale) if type(found) is list else ratio(found, self.scale)


@dataclass(slots=True)
class Rounded:
    """A mass of at most `units` and at least `slack` fewer. Called, it gives the exact one."""

    units: int
    slack: int
    unit: int
    exact: Function

    def __call__(self) -> Any:
        return self.exact()


class IntervalCells(Sequence[Any]):
    """One attribute's cells of some packed rows. `cuts` and `close` keep what a search found."""

    def __init__(self, rows: IntervalRows, attribute: int) -> None:
        self.packed, self.unit, self.slack = rows.packed, rows.unit, rows.slack
        self.attribute, self.scale = attribute, rows.scales[attribute]
        self.exact: Callable[[], Cells] = partial(_cells, rows.exact, attribute)
        self.cuts: Points | None = None
        self.close: dict[Rational, Any] = {}

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.exact())

    def __getitem__(self, index: Any) -> Any:
        return self.exact()[index]

    def sample(self, most: int) -> list[Any]:
        """Evenly spaced cells that have a value, for a picture: their weights are rounded."""
        known, scale = [row for row in self.packed if row[0][self.attribute]], self.scale
        return [
            (
                [(ratio(a, scale), ratio(b, scale), p) for a, b, p in v[self.attribute]],
                c,
                w / self.unit,
            )
            for v, c, w in known[:: -(-len(known) // most)]
        ]

    def blanks(self) -> "IntervalCells":
        """Those of the cells that have no value."""
        blanks, attribute, source = copy(self), self.attribute, self.exact
        blanks.packed = [row for row in self.packed if row[0][attribute] is None]
        blanks.exact = lambda: [cell for cell in source() if cell[0] is None]
        return blanks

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
    return cells.blanks() if isinstance(cells, IntervalCells) else plain(cells)


def class_units(packed: Sequence[Any], classes: int) -> list[int]:
    """The mass of each class, in units."""
    masses = [0] * classes
    for _, label, weight in packed:
        masses[label] += weight
    return masses


def class_counts(plain: Function, rows: Any, classes: Classes) -> Any:
    if not isinstance(rows, (IntervalRows, IntervalCells)):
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


def known_shares(plain: Function, known: Branches) -> Any:
    """The shares of the upper bounds, if everything between the bounds rounds alike."""
    bounds = [map(sum, zip(*map(_bounds, masses), strict=True)) for masses in known]
    lows, highs = zip(*bounds, strict=True)
    least, most, top = sum(lows), sum(highs), max(lows)
    if lows == highs or (
        top > 0
        and sum(high >= top for high in highs) == 1
        and all(
            high >= top or rounded(ratio(low, most)) == rounded(ratio(high, least))
            for low, high in zip(lows, highs, strict=True)
        )
    ):
        return plain([[high] for high in highs])
    return plain([list(map(_exactly, masses)) for masses in known])


def kept(plain: Function, mass: Any) -> Any:
    low, high = _bounds(mass)
    above = plain(high)
    return above if low == high or (low and plain(low) == above) else plain(_exactly(mass))


def _mass(units: int, slack: int, unit: int, exact: Function) -> Any:
    if not (units and slack):
        return ratio(units, unit)
    error = units / unit * EPSILON + 2 * (slack / unit) + TINY
    return deferred(units / unit, error, Rounded(units, slack, unit, exact))


def _bounds(mass: Any) -> tuple[Rational, Rational]:
    if isinstance(mass, Real) and isinstance(mass.step, Rounded):
        units, slack, unit = mass.step.units, mass.step.slack, mass.step.unit
        return ratio(max(units - slack, 0), unit), ratio(units, unit)
    return (value := _exactly(mass)), value


def _exactly(mass: Any) -> Any:
    return mass.fraction() if isinstance(mass, Real) else mass
