"""Growing, rules 5 and 6 [standard]: the largest gain ratio among splits of at least average gain.

Gain ratio alone would favour a lopsided split, whose split information is nearly 0.
"""

from collections.abc import Sequence
from fractions import Fraction

from refimpl.c45.splits import NoSplit, Score
from refimpl.core.decisions import Choice, choose, largest
from refimpl.core.table import Table
from refimpl.exact import Real, real

ALLOWANCE = Fraction(1, 1000)


def many_valued(table: Table) -> set[int]:
    """The nominal attributes with at least 0.3·N declared values, unless every one is such."""
    attributes = table.schema.attributes
    many = {i for i, each in enumerate(attributes) if 10 * len(each.values) >= 3 * len(table)}
    return many if len(many) < len(attributes) else set()


def valid_splits(scores: Sequence[Score | NoSplit]) -> list[Score]:
    """The splits that may take part."""
    return [score for score in scores if isinstance(score, Score) and score.valid]


def average_gain(valid: Sequence[Score], left_out: set[int]) -> Real | None:
    """The mean gain of the valid splits, without the many-valued attributes."""
    gains = [score.gain for score in valid if score.split.attribute not in left_out]
    return real(sum(gains)) / len(gains) if gains else None


def choose_split(scores: Sequence[Score | NoSplit], left_out: set[int]) -> Choice[Score] | None:
    """The contest among the splits with gain ≥ average − 10⁻³, or None if there is no average."""
    valid = valid_splits(scores)
    average = average_gain(valid, left_out)
    if average is None:
        return None
    floor = average - ALLOWANCE
    return choose([score for score in valid if score.gain >= floor], largest("gain_ratio"))
