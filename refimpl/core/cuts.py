"""The best place to cut a numeric attribute: the least conditional entropy, then the lower cut.

`every_cut` is the definition. `best_cut` gives the same answer in one quick sweep, which screens
the cuts in floats and compares exactly only those too close to call.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import inf, log2
from operator import sub
from typing import NamedTuple

from refimpl.core.decisions import choose, smallest
from refimpl.core.information import conditional_entropy
from refimpl.core.rows import Masses, Rows
from refimpl.exact import Real
from refimpl.exact.reals import EPSILON

FarEnough = Callable[[int, int], bool]
"""Whether a cut may lie between the levels with these two codes."""


class Cut(NamedTuple):
    """A cut between the neighbouring levels coded `low` and `high`, with each side's masses."""

    low: int
    high: int
    left: Masses
    right: Masses

    @property
    def entropy(self) -> Real:
        """The conditional entropy over the rows whose value is known."""
        return conditional_entropy([self.left, self.right])


class BestCut(NamedTuple):
    """The winning cut, how many were `possible`, and how many `equal` it, itself included."""

    cut: Cut
    possible: int
    equal: int
    blank: Masses


def every_cut(
    rows: Rows, attribute: int, least: int = 1, far_enough: FarEnough | None = None
) -> Iterator[Cut]:
    """Each cut that leaves a known mass of at least `least` on both sides, from low to high."""
    tally, keys, known, _ = _known(rows, attribute)
    left, low = [0] * len(known), -1
    for key in keys:
        code, label = divmod(key, len(known))
        right = list(map(sub, known, left))
        allowed = code != low and min(sum(left), sum(right)) >= least
        if allowed and (far_enough is None or far_enough(low, code)):
            yield Cut(low, code, left.copy(), right)
        left[label] += tally[key]
        low = code


def best_cut(
    rows: Rows, attribute: int, least: int = 1, far_enough: FarEnough | None = None
) -> BestCut | None:
    """The best of `every_cut`, or None if there is no cut."""
    tally, keys, known, blank = _known(rows, attribute)
    classes, total = len(known), sum(known)
    if not keys or keys[0] // classes == keys[-1] // classes:
        return None

    # With f(x) = x·log₂(x), a cut's conditional entropy times the total mass is
    # f(left) + f(right) − Σ (f(leftᵢ) + f(rightᵢ)). Passing a key changes one term of that sum.
    f = _xlogx_table(total.bit_length()) if rows.scale == 1 else _XLogX(total)
    tolerance = (f[total] + 32) * EPSILON * (len(keys) + 8)
    left, terms = [0] * classes, [f[mass] for mass in known]
    below, change, low, possible, most = 0, 0.0, -1, 0, total - least
    bar, close = inf, []
    for key in keys:
        code = key // classes
        if code != low:
            if least <= below <= most and (far_enough is None or far_enough(low, code)):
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

    cuts = [Cut(a, b, side, list(map(sub, known, side))) for s, a, b, side in close if s <= bar]
    if len(cuts) <= 1:
        return BestCut(cuts[0], possible, 1, blank) if cuts else None
    choice = choose(cuts, smallest("entropy"))
    return BestCut(choice.winner, possible, len(choice.rounds[0].best), blank)


def _known(rows: Rows, attribute: int) -> tuple[dict[int, int], list[int], Masses, Masses]:
    """The mass of each key, the known keys in order, and the known and blank class masses."""
    tally = rows.tally(rows.table.keys(attribute))
    keys, known = sorted(tally), rows.masses
    blank = [0] * len(known)
    first_blank = rows.table.columns[attribute].blank * len(known)
    if keys and keys[-1] >= first_blank:
        while keys and keys[-1] >= first_blank:
            key = keys.pop()
            blank[key - first_blank] = tally[key]
        known = list(map(sub, known, blank))
    return tally, keys, known, blank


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
