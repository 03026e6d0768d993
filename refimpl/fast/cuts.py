"""The search for a cut: one sweep in floats, which leaves only close calls to the plain step."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from math import ceil, inf, log2
from operator import sub
from typing import Any, NamedTuple

from refimpl.core.cuts import BestCut, Cut, best_cuts
from refimpl.core.information import Counts
from refimpl.core.rows import Cells, Classes
from refimpl.core.steps import Function
from refimpl.exact import Rational
from refimpl.exact.reals import EPSILON
from refimpl.fast.rows import PackedCells, PackedRows


class Sweep(NamedTuple):
    """The cuts `close` to the best, each as two codes and its left side's masses."""

    close: list[tuple[int, int, list[int]]]
    gain: float
    possible: int
    known: list[int]


def best_cut(
    plain: Function, cells: Cells, classes: Classes, least: Rational = 0, gap: Rational = 0
) -> Any:
    if type(cells) is not PackedCells:
        return plain(cells, classes, least, gap)
    rows, levels = cells.rows, cells.of.levels
    if not (found := sweep(rows, cells.attribute, lambda _: ceil(least * rows.scale), gap)):
        return None
    alike = are_alike(found)
    cuts = [
        Cut(levels[a], levels[b], *map(rows.weights, sides(left, found.known)))
        for a, b, left in (found.close[:1] if alike else found.close)
    ]
    best = cuts if alike else best_cuts(cuts)
    return BestCut(best[0], found.possible, len(found.close if alike else best))


def sides(left: list[int], known: list[int]) -> list[list[int]]:
    """The class masses on both sides of a cut."""
    return [left, list(map(sub, known, left))]


def shape(branches: Iterable[Counts]) -> Hashable:
    """All that the entropy left depends on, so that two splits of one shape are proved to tie."""
    masses = [sorted(filter(None, each)) for each in branches]
    return tuple(sorted([tuple(each) for each in masses if len(each) > 1]))


def are_alike(found: Sweep) -> bool:
    """Whether the close cuts all have one shape."""
    if len(found.close) == 1 or not shape([found.known]):
        return True
    return len({shape(sides(left, found.known)) for *_, left in found.close}) == 1


def sweep(
    rows: PackedRows, attribute: int, least_of: Callable[[int], int], gap: Rational
) -> Sweep | None:
    """Score each cut between values `gap` apart with `least_of(known mass)` on both sides."""
    of, classes = rows.store.columns[attribute], rows.store.classes
    tally = rows.tally(rows.store.keys(attribute))
    keys, known = sorted(tally), rows.masses
    while keys and keys[-1] // classes == of.blank:
        key, known = keys.pop(), known.copy()
        known[key % classes] -= tally[key]
    if not keys or keys[0] // classes == keys[-1] // classes:
        return None
    points, apart = (of.grid[0], gap.numerator * of.grid[1] // gap.denominator) if gap else ([], 0)

    # With f(x) = x·log₂(x), a cut's conditional entropy times the total mass is
    # f(left) + f(right) − Σ (f(leftᵢ) + f(rightᵢ)). Passing a key changes one term of that sum.
    total = sum(known)
    f, unit = xlogx(rows, total)
    tolerance = (f[total] + 32) * EPSILON * (len(keys) + 8)
    left, terms = [0] * classes, list(map(f.__getitem__, known))
    below, change, low, possible, least = 0, 0.0, -1, 0, least_of(total) or 1
    best, close, most = inf, [], total - least
    for key in keys:
        code = key // classes
        if code != low:
            if least <= below <= most and (not gap or points[code] - points[low] > apart):
                possible += 1
                score = f[below] + f[total - below] - change
                if score < best - tolerance:
                    best, close = score, [(low, code, left.copy())]
                elif score <= best + tolerance:
                    best = min(best, score)
                    close.append((low, code, left.copy()))
            low = code
        label, mass = key % classes, tally[key]
        below += mass
        left[label] = mass = left[label] + mass
        term = f[mass] + f[known[label] - mass]
        change += term - terms[label]
        terms[label] = term
    return Sweep(close, (f[total] - best) / unit, possible, known) if close else None


def xlogx(rows: PackedRows, total: int) -> tuple[Any, int]:
    """A table of x·log₂(x) for these rows' masses up to a total, and that total in its units."""
    return (_xlogx_table(total.bit_length()), total) if rows.scale == 1 else (_XLogX(total), 1)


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
