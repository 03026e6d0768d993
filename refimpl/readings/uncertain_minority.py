"""The 10% bounds the minority within the node."""

from refimpl.core.information import Counts
from refimpl.exact import Number, ratio

method, rule = "uncertain", "uncertain.stop.support"


def node_support(masses: Counts, totals: Counts) -> Number:
    """support = the mass outside the largest class / all the mass"""
    return 1 - ratio(max(masses), sum(masses))
