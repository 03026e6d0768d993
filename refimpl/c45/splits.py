"""Growing, rules 1 to 4 [standard]: the split that each attribute offers, and its gain.

W is the node's weight and K the part of it whose value is known. Masses are weights in units of
1/`rows.scale`.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from refimpl.c45.settings import Settings
from refimpl.core import information
from refimpl.core.cuts import BestCut, Cut, FarEnough, best_cut
from refimpl.core.rows import Masses, Rows
from refimpl.core.table import Column
from refimpl.core.tree import Split
from refimpl.exact import Number, Rational, Real, log2, ratio


class Score(NamedTuple):
    """A split with its branches' known masses. `gain` is what is left after the `penalty`."""

    split: Split
    branches: list[Masses]
    missing: int
    gain: Real
    valid: bool = True
    penalty: Number = 0
    best_cut: BestCut | None = None

    @property
    def split_information(self) -> Real:
        """The entropy of the branches' known weights, with one more part for the missing weight."""
        return information.entropy([*information.sizes(self.branches), self.missing])

    @property
    def gain_ratio(self) -> Number:
        """The gain divided by the split information."""
        return information.gain_ratio(self.gain, self.split_information)


class NoSplit(NamedTuple):
    """An attribute that offers no split: `small-branches`, `few-known` or `no-cut`."""

    attribute: int
    reason: str


def score(rows: Rows, attribute: int, settings: Settings) -> Score | NoSplit:
    """The attribute's split of these rows."""
    if rows.table.schema.attributes[attribute].kind == "nominal":
        return nominal_split(rows, attribute, settings)
    return numeric_split(rows, attribute, settings)


def known_gain(branches: list[Masses], missing: int) -> Real:
    """(K/W) × the gain over the rows whose value is known."""
    if not missing:
        return information.gain(branches)
    known = sum(information.sizes(branches))
    return ratio(known, known + missing) * information.gain(branches)


def nominal_split(rows: Rows, attribute: int, settings: Settings) -> Score | NoSplit:
    """A branch per declared value, if at least two of them have a known weight of `min_rows`."""
    *branches, blank = rows.by_value(attribute)
    least = settings.min_rows * rows.scale
    if sum([size >= least for size in information.sizes(branches)]) < 2:
        return NoSplit(attribute, "small-branches")
    missing = sum(blank)
    return Score(Split(attribute), branches, missing, known_gain(branches, missing))


def numeric_split(rows: Rows, attribute: int, settings: Settings) -> Score | NoSplit:
    """The cut of largest gain, charged log₂(possible cuts)/W for having been picked among them."""
    column, total = rows.table.columns[attribute], sum(rows.masses)
    missing_rows, missing = rows.missing(attribute)
    m = least_side(ratio(total - missing, rows.scale), len(rows.masses), settings.min_rows)
    if len(rows) - missing_rows < 2 * m:
        return NoSplit(attribute, "few-known")
    best = best_cut(rows, attribute, ceil(m * rows.scale), far_enough(column, settings.min_gap))
    if best is None:
        return NoSplit(attribute, "no-cut")
    branches = [best.cut.left, best.cut.right]
    penalty = cut_penalty(best.possible, ratio(total, rows.scale))
    gain = known_gain(branches, missing) - penalty
    split = Split(attribute, (threshold(column, best.cut),))
    return Score(split, branches, missing, gain, gain > 0, penalty, best)


@lru_cache(maxsize=1024)
def least_side(known: Rational, classes: int, min_rows: Rational) -> Rational:
    """m, the least known weight on each side of a cut: K / (10 × classes), within limits."""
    m = ratio(known, 10 * classes)
    return min_rows if m <= min_rows else min(m, 25)


@lru_cache(maxsize=4096)
def cut_penalty(possible: int, weight: Rational) -> Real:
    """log₂(number of possible cuts) / W."""
    return log2(possible) / weight


def far_enough(column: Column, min_gap: Rational) -> FarEnough | None:
    """The test b − a > `min_gap`, or None when any two distinct values pass it."""
    if not min_gap:
        return None
    points, scale = column.grid
    gap = min_gap.numerator * scale // min_gap.denominator
    return lambda a, b: points[b] - points[a] > gap


def threshold(column: Column, cut: Cut) -> Rational:
    """The largest value in the whole training set that is ≤ (a + b)/2."""
    value: Rational = column.levels[column.code_halfway(cut.low, cut.high)]
    return value
