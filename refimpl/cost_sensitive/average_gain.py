"""Step 6, the average gain g [reading], after Wang and Jiang.

The claim names a correction coefficient β and the number of values k; its formula is lost.

>>> print(f"{average_gain([[2, 3], [4, 0], [3, 2]], 1):.4f}")
0.0822
>>> print(f"{average_gain([[5, 0], [1, 4]], correction=1, blank=[1, 1]):.4f}")
0.2562
"""

from refimpl.core.information import Branches, Counts, conditional_entropy, entropy, totals
from refimpl.exact import Number, Rational, ratio


def number_of_values(branches: Branches) -> int:
    """k = the number of declared values, or 2 if numeric"""
    return len(branches)


def prior_entropy(counts: Counts, training: Counts) -> Number:
    """H = the entropy of the node's own rows

    The claim speaks of the entire training set, whose class counts are `training`.
    """
    return entropy(counts)


def average_gain(
    branches: Branches, correction: Rational = 1, blank: Counts = (), training: Counts = ()
) -> Number:
    """g = max(0, H − β × entropy left) / k

    The `blank` branch holds the rows whose value is missing. It counts in the entropies, not in k.
    """
    every = [*branches, blank] if blank else branches
    corrected = prior_entropy(totals(every), training) - correction * conditional_entropy(every)
    return ratio(max(0, corrected), number_of_values(branches))
