"""The rules of suite 1: nothing is merged, support is a part of all the rows, purity is 9/10."""

from refimpl.core.information import Counts
from refimpl.exact import Number, ratio

method, rule = "uncertain", "uncertain.support"
params = {"merge": None, "purity": "9/10"}


def node_support(masses: Counts, totals: Counts) -> Number:
    """support = the largest mass / all the rows"""
    return ratio(max(masses), sum(totals))
