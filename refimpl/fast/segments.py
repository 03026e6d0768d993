"""Shortlists for the uncertain tree: of cuts to merge, of binary cuts, and of attributes.

Each drops only what cannot matter, and leaves a close call to the plain function.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import ceil, inf, lcm, log2
from operator import add, mul, sub
from typing import Any

from refimpl.core.rows import Cells, Classes, Rows
from refimpl.core.steps import Function
from refimpl.exact import Rational
from refimpl.fast.information import rough_entropy, rough_gain
from refimpl.fast.intervals import IntervalRows
from refimpl.fast.masses import IntervalCells, scaled
from refimpl.uncertain.values import Cuts

FINE = 2**60
"""Masses that are this many times their slack are as good as exact, to a float."""
BRANCH_ERROR = 1e-9
"""What a branch can move an entropy by: its share is taken unrounded, which is 10⁻¹² off."""


def merged_cuts(plain: Function, cells: Cells, cuts: Cuts, classes: Classes, merge: Any) -> Any:
    """Parts are integers over `common`, and a group is the segments between two `stops`."""
    if merge is None or not isinstance(cells, IntervalCells) or cells.slack:
        return plain(cells, cuts, classes, merge)
    (table, slack), totals = cells.table(cuts, len(classes)), cells.class_units(classes)
    common = lcm(*filter(None, totals))
    factors = [common // total if total else 0 for total in totals]
    parts = [[mass * f for mass in masses] for masses, f in zip(table, factors, strict=True)]
    running = list(zip(*[accumulate(each, initial=0) for each in parts], strict=True))
    doubt, least, end = slack * max(factors), ceil(merge * common), len(cuts) + 1

    first, close = _changes(zip(*parts, strict=True), doubt)
    stops = [0]
    for stop in [*first, end]:
        support = max(map(sub, running[stop], running[stops[-1]]))
        close = close or 0 <= support - least < doubt
        if support >= least:
            stops.append(stop)
    stops = [0, *stops[1:-1], end]
    groups = [list(map(sub, running[b], running[a])) for a, b in pairwise(stops)]
    last, tied = _changes(groups, doubt)
    if close or tied:
        return plain(cells, [cuts[stop - 1] for stop in first], classes, merge)
    return [cuts[stops[group] - 1] for group in last]


def _changes(groups: Iterable[Sequence[int]], doubt: int) -> tuple[list[int], bool]:
    """Where the leader may change, and whether any leader is in doubt."""
    leaders = []
    for parts in groups:
        top = max(parts)
        tied = doubt and len(parts) > 1 and sorted(parts)[-2] >= top - doubt
        leaders.append(None if tied else parts.index(top))
    pairs = enumerate(pairwise(leaders), 1)
    return [i for i, (a, b) in pairs if a != b or a is None], None in leaders


def binary_cuts(plain: Function, cells: Cells, cuts: Cuts, classes: Classes, min_mass: Any) -> Any:
    if not isinstance(cells, IntervalCells) or cuts is not cells.cuts:
        return plain(cells, cuts, classes, min_mass)
    sides, sure, _ = _close_cuts(cells, len(classes), min_mass)
    close = [cuts[i] for i in sides]
    return close if sure and len(close) == 1 else plain(cells, close, classes, min_mass)


def _close_cuts(cells: IntervalCells, classes: int, min_mass: Rational) -> Any:
    """The cuts that may be best, with their sides; whether one is surely allowed; the slack."""
    if min_mass in cells.close:
        return cells.close[min_mass]
    table, slack = cells.table(cells.segment_cuts(), classes)
    running = [list(accumulate(masses)) for masses in table]
    sizes, least = list(map(sum, zip(*running, strict=True))), ceil(min_mass * cells.unit)
    total = sizes[-1]
    maybe, sure = (
        range(bisect_left(sizes, side), bisect_right(sizes, total - side))
        for side in (least, least + slack)
    )
    close: Iterable[int] = maybe
    if sure and total > slack * FINE:
        left = _both_sides(sizes, maybe, total)  # H(side and class) − H(side)
        for masses in running:
            left = list(map(sub, left, _both_sides(masses, maybe, total))) if masses[-1] else left
        bar = min(left[sure.start - maybe.start : sure.stop - maybe.start]) + 1e-13 * (classes + 1)
        close = [i for i, entropy in zip(maybe, left, strict=True) if entropy <= bar]
    sides = {i: [[m[i] for m in running], [m[-1] - m[i] for m in running]] for i in close}
    return cells.close.setdefault(min_mass, (sides, bool(sure), slack))


def _both_sides(running: Sequence[int], cuts: range, total: int) -> list[float]:
    """Σ p·log₂ p over the two sides of each cut."""
    whole, left = running[-1] / total, [mass / total for mass in running[cuts.start : cuts.stop]]
    sides = left, [whole - p for p in left]
    return list(map(add, *[[p * log2(p) if p else 0.0 for p in side] for side in sides]))


def has_candidate(plain: Function, rows: Rows, offer: Any, classes: Classes, min_mass: Any) -> Any:
    """With fixed cuts, a row or two will as a rule reach a second branch."""
    if not isinstance(rows, IntervalRows):
        return plain(rows, offer, classes, min_mass)
    for attribute, cuts in offer.items():
        if cuts is None and _close_cuts(rows.column(attribute), len(classes), min_mass)[1]:
            return True
        reached, on_scale = set(), partial(mul, rows.scales[attribute])
        for values, _, _ in rows.packed if cuts else ():
            for lo, hi, _ in values[attribute] or ():
                last = bisect_left(cuts, hi, key=on_scale)
                reached |= {last, last if lo == hi else bisect_right(cuts, lo, key=on_scale)}
            if len(reached) > 1:
                return True
    return None in offer.values() and plain(rows, offer, classes, min_mass)


def winner(plain: Function, rows: Rows, offer: Any, classes: Classes, min_mass: Any) -> Any:
    if not isinstance(rows, IntervalRows):
        return plain(rows, offer, classes, min_mass)
    totals, bar, best = rows.class_units(classes), -inf, {}
    for attribute, cuts in offer.items():
        cells, tables = rows.column(attribute), []
        if cuts is None:
            sides, sure, slack = _close_cuts(cells, len(classes), min_mass)
            tables = list(sides.values())
        elif cuts:
            table, slack = cells.table(cuts, len(classes))
            known = list(filter(any, zip(*table, strict=True)))
            tables, sure = [known] * (len(known) > 1), True
        if tables:
            lows, highs = zip(*[_objective(known, totals, slack) for known in tables], strict=True)
            best[attribute], bar = max(highs), max(bar, min(lows) if sure else -inf)
    close = {a: offer[a] for a in best if best[a] >= bar}
    return plain(rows, _without_twins(rows, close) if len(close) > 1 else close, classes, min_mass)


def _without_twins(rows: IntervalRows, offer: Mapping[int, Any]) -> dict[int, Any]:
    """A copy of an earlier attribute ties with it and loses, which is slow to prove from masses."""
    first: dict[Any, int] = {}
    for a, cuts in offer.items():
        values = tuple([row[0][a] for row in rows.packed])
        simple = all(len(value) == 1 for value in values if value)  # pieces' odds may be rounded
        first.setdefault((values, cuts and tuple(scaled(cuts, rows.scales[a]))) if simple else a, a)
    return {a: offer[a] for a in first.values()}


def _objective(known: Any, totals: Sequence[int], slack: int) -> tuple[float, float]:
    """Bounds on the gain ratio. What the branches lack of the `totals` is shared out."""
    by_class, total = list(map(sum, zip(*known, strict=True))), sum(totals)
    if (known_mass := sum(by_class)) <= slack * FINE:
        return -inf, inf
    blanks = [max(a - b, 0) / total for a, b in zip(totals, by_class, strict=True)]
    parts = [sum(masses) / known_mass for masses in known]
    branches: Any = [
        [mass / total + part * blank for mass, blank in zip(masses, blanks, strict=True)]
        for masses, part in zip(known, parts, strict=True)
    ]
    gain, split = rough_gain(branches), rough_entropy(list(map(sum, branches)))
    error = BRANCH_ERROR * len(known)
    most = (gain + error) / (split - error) if split > error else inf
    return (gain - error) / (split + error), most
