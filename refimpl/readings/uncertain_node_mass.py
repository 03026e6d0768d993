"""The 10% bounds the node's whole mass, as a part of all the rows."""

from refimpl.core.information import Counts
from refimpl.exact import Number, ratio

method, rule = "uncertain", "uncertain.stop.support"


def node_support(masses: Counts, totals: Counts) -> Number:
    """support = all the mass / all the rows"""
    return ratio(sum(masses), sum(totals))
