"""Growing, rules 5 and 6 [standard]: the largest gain ratio among splits of at least average gain.

Gain ratio alone would favour a lopsided split, whose split information is nearly 0.

>>> print(least_gain([Fraction(1, 4), Fraction(1, 20)]))
149/1000
>>> many_valued({0: ["a", "b", "c"], 1: ["yes", "no"], 2: None}, training_rows=10)
{0}
"""

from collections.abc import Collection, Sequence
from fractions import Fraction

from refimpl.c45.splits import Score
from refimpl.core.decisions import Choice, choose, largest
from refimpl.core.rows import Attributes
from refimpl.exact import Number, ratio

ALLOWANCE = Fraction(1, 1000)


def many_valued(attributes: Attributes, training_rows: int) -> set[int]:
    """The nominal attributes with at least 0.3·N declared values, unless every one is such."""
    many = {a for a, values in attributes.items() if 10 * len(values or ()) >= 3 * training_rows}
    return many if len(many) < len(attributes) else set()


def least_gain(gains: Sequence[Number]) -> Number:
    """least gain = the average gain − 0.001"""
    return ratio(sum(gains), len(gains)) - ALLOWANCE


def choose_split(valid: Sequence[Score], left_out: Collection[int] = ()) -> Choice[Score] | None:
    """Of the splits that reach the least gain, the largest gain ratio wins; the earlier on a tie.

    The many-valued attributes are `left_out` of the average. With no average, there is no winner.
    """
    gains = [score.gain for score in valid if score.split.attribute not in left_out]
    if not gains:
        return None
    floor = least_gain(gains)
    running = [score for score in valid if score.gain >= floor]
    return choose(running, largest("gain_ratio")) if running else None
