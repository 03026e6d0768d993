"""Step 6, the average gain g [reading], after Wang and Jiang.

The claim names a correction coefficient β and the number of values k; its formula is lost.
"""

from refimpl.core.information import Branches, conditional_entropy, entropy, totals
from refimpl.exact import Rational, Real, real


def number_of_values(branches: Branches) -> int:
    """k [claim]: the declared values, or 2 if numeric. The blank branch is not counted."""
    return len(branches) - 1


def average_gain(branches: Branches, correction: Rational) -> Real:
    """g = max(0, H(c) − β · conditional entropy) / k."""
    corrected = entropy(totals(branches)) - correction * conditional_entropy(branches)
    return max(real(0), corrected) / number_of_values(branches)
