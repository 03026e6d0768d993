"""Growing, rules 1 to 4 [standard]: the split that each attribute offers, and its gain.

W is the node's weight and K the part of it whose value is known.

>>> print(f"{known_gain([[2, 3], [3, 0], [3, 2]], missing=1):.3f}")
0.199
>>> print(least_side(known=100, classes=2, min_rows=2), f"{cut_penalty(8, weight=12):.2f}")
5 0.25
>>> threshold(70, 80, training_values=[65, 70, 72, 78, 80])
72
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from refimpl.core.cuts import BestCut, best_cut
from refimpl.core.information import Branches, gain, gain_ratio, sizes, split_information
from refimpl.core.rows import Cells, Classes, missing, value_counts
from refimpl.core.shares import total_weight
from refimpl.core.tree import Split
from refimpl.exact import Number, Rational, log2, ratio


class Score(NamedTuple):
    """A split with its branches' known weights. `gain` is what is left after the `penalty`."""

    split: Split
    branches: Branches
    missing: Rational
    gain: Number
    split_information: Number
    gain_ratio: Number
    penalty: Number = 0
    best_cut: BestCut | None = None

    @property
    def valid(self) -> bool:
        """A cut must gain more than its penalty."""
        return self.best_cut is None or self.gain > 0


class NoSplit(NamedTuple):
    """An attribute that offers no split: `small-branches`, `few-known` or `no-cut`."""

    attribute: int
    reason: str


def known_gain(branches: Branches, missing: Rational) -> Number:
    """gain = (K/W) × the gain over the rows whose value is known"""
    known = sum(sizes(branches))
    return ratio(known, known + missing) * gain(branches)


def least_side(known: Rational, classes: int, min_rows: Rational) -> Rational:
    """m = K / (10 × classes), from min_rows to 25: the least known weight on each side of a cut"""
    m = ratio(known, 10 * classes)
    return min_rows if m <= min_rows else min(m, 25)


def cut_penalty(possible: int, weight: Rational) -> Number:
    """penalty = log₂(possible cuts) / W"""
    return log2(possible) / weight


def threshold(low: Rational, high: Rational, training_values: Sequence[Rational]) -> Rational:
    """threshold = the largest value in the whole training set that is ≤ (a + b)/2"""
    return training_values[bisect_right(training_values, ratio(low + high, 2)) - 1]


def scored(split: Split, branches: Branches, missing: Rational, penalty: Number = 0) -> Score:
    """The split's scores. In its split information, the missing weight is one more branch."""
    above = known_gain(branches, missing) - penalty
    below = split_information([*branches, [missing]])
    return Score(split, branches, missing, above, below, gain_ratio(above, below), penalty)


def nominal_split(
    attribute: int, cells: Cells, values: Sequence[Any], classes: Classes, min_rows: Rational
) -> Score | NoSplit:
    """A branch per declared value, if at least two of them have a known weight of `min_rows`."""
    branches = value_counts(cells, values, classes)
    if len([size for size in sizes(branches) if size >= min_rows]) < 2:
        return NoSplit(attribute, "small-branches")
    return scored(Split(attribute), branches, total_weight(missing(cells)))


def numeric_split(
    attribute: int,
    cells: Cells,
    training_values: Sequence[Rational],
    classes: Classes,
    min_rows: Rational,
    min_gap: Rational = 0,
) -> Score | NoSplit:
    """The cut of largest gain, charged a penalty for having been picked among many."""
    unknown = missing(cells)
    weight, unknown_weight = total_weight(cells), total_weight(unknown)
    m = least_side(weight - unknown_weight, len(classes), min_rows)
    if len(cells) - len(unknown) < 2 * m:
        return NoSplit(attribute, "few-known")
    if (best := best_cut(cells, classes, m, min_gap)) is None:
        return NoSplit(attribute, "no-cut")
    low, high, left, right = best.cut
    split = Split(attribute, (threshold(low, high, training_values),))
    score = scored(split, [left, right], unknown_weight, cut_penalty(best.possible, weight))
    return score._replace(best_cut=best)
