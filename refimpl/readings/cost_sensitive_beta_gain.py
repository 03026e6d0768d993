"""The correction coefficient β multiplies the whole gain."""

from refimpl.core.information import Branches, Counts, gain
from refimpl.exact import Number, Rational, ratio

method, rule = "cost-sensitive", "cost-sensitive.average-gain"


def average_gain(branches: Branches, correction: Rational, blank: Counts, _: Counts) -> Number:
    """g = β × gain / k"""
    return ratio(correction * gain([*branches, blank]), len(branches))
