"""The search for a cut: one sweep in floats, which leaves only close calls to the plain step."""

from functools import lru_cache
from math import ceil, inf, log2
from operator import sub
from typing import Any, NamedTuple

from refimpl.core.cuts import BestCut, Cut, best_cuts
from refimpl.core.rows import Cells, Classes
from refimpl.core.steps import Function
from refimpl.exact import Rational
from refimpl.exact.reals import EPSILON
from refimpl.fast.rows import PackedCells, PackedRows


class Sweep(NamedTuple):
    """The cuts that are `close` to the best, each as its two codes and its left side's masses."""

    close: list[tuple[int, int, list[int]]]
    possible: int
    known: list[int]


def best_cut(
    plain: Function, cells: Cells, classes: Classes, least: Rational = 0, gap: Rational = 0
) -> Any:
    if type(cells) is not PackedCells:
        return plain(cells, classes, least, gap)
    rows, levels = cells.rows, cells.rows.store.columns[cells.attribute].levels
    close, possible, known = sweep(rows, cells.attribute, ceil(least * rows.scale), gap)
    cuts = [
        Cut(levels[a], levels[b], rows.weights(left), rows.weights(list(map(sub, known, left))))
        for a, b, left in close
    ]
    best = best_cuts(cuts) if len(cuts) > 1 else cuts
    return BestCut(best[0], possible, len(best)) if best else None


def sweep(rows: PackedRows, attribute: int, least: int, gap: Rational) -> Sweep:
    """Score each cut that leaves a mass of `least` on both sides, between values `gap` apart."""
    of, classes = rows.store.columns[attribute], rows.store.classes
    tally = rows.tally(rows.store.keys(attribute))
    keys, known = sorted(tally), rows.masses.copy()
    while keys and keys[-1] // classes == of.blank:
        key = keys.pop()
        known[key % classes] -= tally[key]
    if not keys or keys[0] // classes == keys[-1] // classes:
        return Sweep([], 0, known)
    points, apart = (of.grid[0], gap.numerator * of.grid[1] // gap.denominator) if gap else ([], 0)

    # With f(x) = x·log₂(x), a cut's conditional entropy times the total mass is
    # f(left) + f(right) − Σ (f(leftᵢ) + f(rightᵢ)). Passing a key changes one term of that sum.
    total = sum(known)
    f = _xlogx_table(total.bit_length()) if rows.scale == 1 else _XLogX(total)
    tolerance = (f[total] + 32) * EPSILON * (len(keys) + 8)
    left, terms = [0] * classes, [f[mass] for mass in known]
    below, change, low, possible, least = 0, 0.0, -1, 0, max(least, 1)
    bar, close, most = inf, [], total - least
    for key in keys:
        code = key // classes
        if code != low:
            if least <= below <= most and (not gap or points[code] - points[low] > apart):
                possible += 1
                score = f[below] + f[total - below] - change
                if score <= bar:
                    close.append((score, low, code, left.copy()))
                    if score + tolerance < bar:
                        bar = score + tolerance
            low = code
        label, mass = key % classes, tally[key]
        below += mass
        left[label] = mass = left[label] + mass
        term = f[mass] + f[known[label] - mass]
        change += term - terms[label]
        terms[label] = term
    return Sweep([each[1:] for each in close if each[0] <= bar], possible, known)


@lru_cache(maxsize=32)
def _xlogx_table(bits: int) -> list[float]:
    return [0.0] + [x * log2(x) for x in range(1, 1 << bits)]


class _XLogX:
    """The same table for masses too large to list, which it takes as parts of their total."""

    def __init__(self, total: int) -> None:
        self.total = total

    def __getitem__(self, mass: int) -> float:
        p = mass / self.total
        return p * log2(p) if p else 0.0
