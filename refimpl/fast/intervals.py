"""Rows of intervals, packed as integers. To a plain step they are a sequence of `Row`s.

End points are multiplied by their column's scale, and weights by a `unit`. Where the widths are
few, the unit is a multiple of them all, and every division comes out whole. Otherwise a weight is
rounded up, so that it is 0 only if it should be, and `slack` bounds what all of them have gained.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from math import inf, lcm, prod
from typing import Any

from refimpl.core.steps import Function
from refimpl.core.table import Column, Table
from refimpl.exact import Rational, ratio
from refimpl.fast.masses import IntervalCells, Masses, Packed, scaled
from refimpl.uncertain.branches import Shares, divide
from refimpl.uncertain.values import Cuts

SPARE_BITS = 256
"""Enough to round a mass to a denominator of 10³⁰ without knowing it exactly."""


class IntervalRows(Masses):
    """A node's rows. `again` packs them once more."""

    again: Callable[[], IntervalRows]

    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self._columns: dict[int, IntervalCells] = {}

    def column(self, attribute: int) -> IntervalCells:
        if attribute not in self._columns:
            self._columns[attribute] = IntervalCells(self, attribute)
        return self._columns[attribute]

    def divide(self, attribute: int, cuts: Cuts, shares: Shares = None) -> Iterator[IntervalRows]:
        points, above, whole = scaled(cuts, self.scales[attribute]), self.again, self.exact
        exact = cache(lambda: list(divide(whole(), attribute, cuts, shares)))
        nearby: list[list[Packed]] = [[] for _ in range(len(cuts) + 1)]
        blanks = [row for row in self.packed if row[0][attribute] is None]
        for row in self.packed:
            if value := row[0][attribute]:
                lo, hi = value[0][0], value[0][1] if len(value) == 1 else max(p[1] for p in value)
                for branch in nearby[bisect_left(points, lo) : bisect_left(points, hi) + 1]:
                    branch.append(row)
        ends = [-inf, *points, inf]

        def child(rows: IntervalRows, near: list[Packed], b: int) -> IntervalRows:
            share = shares[b] if shares else 0
            part = _branch(rows, near, attribute, ends[b], ends[b + 1], share, lambda: exact()[b])
            part.again = partial(_again, child, above, b)
            return part

        return (child(self, near + blanks, b) for b, near in enumerate(nearby))


def training_rows(plain: Function, table: Table) -> IntervalRows:
    found, size = [_levels(column) for column in table.columns], len(table)
    unit = _unit([levels for levels, _ in found])
    columns = [
        map([*levels, None].__getitem__, column.codes)
        for (levels, _), column in zip(found, table.columns, strict=True)
    ]
    values = zip(*columns, strict=True) if columns else [()] * size
    packed: list[Packed] = list(zip(values, table.labels, [unit] * size, strict=True))
    rows = IntervalRows(packed, [scale for _, scale in found], unit, 0, cache(lambda: plain(table)))
    rows.again = lambda: rows
    return rows


@lru_cache(maxsize=8)  # an explanation asks for a node's rows, and then for its branches'
def _again(child: Function, above: Function, branch: int) -> Any:
    parent = above()
    return child(parent, parent.packed, branch)


def _branch(
    rows: IntervalRows,
    nearby: list[Packed],
    attribute: int,
    low: Any,
    high: Any,
    share: Rational,
    exact: Function,
) -> IntervalRows:
    """The part of each row that lies in (low, high]. A share makes the unit that much finer."""
    packed, finer, slack = [], share.denominator, rows.slack * share.denominator
    for row in nearby:
        values, label, weight = row
        if (value := values[attribute]) is None:
            if share:
                packed.append((values, label, weight * share.numerator))
        elif len(value) == 1 and low < value[0][0] and value[0][1] <= high:
            packed.append(row if finer == 1 else (values, label, weight * finer))
        else:
            inside, total = [], 0
            for lo, hi, p in value:
                start, end = max(lo, low), min(hi, high)
                if start < end or low < lo == hi <= high:
                    mass, rest = divmod(-weight * finer * p * (end - start or 1), hi - lo or 1)
                    inside.append((start, end, -mass))
                    total, slack = total - mass, slack + (rest > 0)
            if inside:
                given = tuple([(start, end, ratio(mass, total)) for start, end, mass in inside])
                packed.append(
                    ((*values[:attribute], given, *values[attribute + 1 :]), label, total)
                )
    return IntervalRows(packed, rows.scales, rows.unit * finer, slack, exact)


def _levels(column: Column) -> tuple[list[Any], int]:
    """The column's values as sorted pieces with even ends, so that midpoints are whole too."""
    values = [v if isinstance(v, tuple) else ((v, v, 1),) for v in column.levels]
    scale = 2 * lcm(
        *{end.denominator for value in values for lo, hi, _ in value for end in (lo, hi)}
    )
    levels = [
        [
            (lo.numerator * scale // lo.denominator, hi.numerator * scale // hi.denominator, p)
            for lo, hi, p in value
        ]
        for value in values
    ]
    return [tuple(sorted(value)) for value in levels], scale


def _unit(columns: list[list[Any]]) -> int:
    """What every width divides, if that is short. If not, a power of 2 far above them all."""
    grains, widest = [], 1
    for values in columns:
        widths = {(hi - lo or 1) * p.denominator for value in values for lo, hi, p in value}
        grain, widest = 1, max([widest, *widths])
        while widths and grain.bit_length() <= 4 * SPARE_BITS:
            grain = lcm(grain, widths.pop())
        grains.append(grain)
    if sum(grain.bit_length() for grain in grains) <= 4 * SPARE_BITS:
        return prod(grains)
    return lcm(*[grain for grain in grains if grain < 2**64]) << SPARE_BITS + widest.bit_length()
