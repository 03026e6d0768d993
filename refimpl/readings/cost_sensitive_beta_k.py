"""The correction coefficient β is added to the number of values k."""

from refimpl.core.information import Branches, Counts, gain
from refimpl.exact import Number, Rational, ratio

method, rule = "cost-sensitive", "cost-sensitive.average-gain"


def average_gain(branches: Branches, correction: Rational, blank: Counts, _: Counts) -> Number:
    """g = gain / (k + β)"""
    return ratio(gain([*branches, blank]), len(branches) + correction)
