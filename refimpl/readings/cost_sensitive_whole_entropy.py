"""E(X) is the entropy of the entire training set at every node, as claim 2 words it."""

from refimpl.core.information import Counts, entropy
from refimpl.exact import Number

method, rule = "cost-sensitive", "cost-sensitive.average-gain"


def prior_entropy(counts: Counts, training: Counts) -> Number:
    """H = the entropy of the entire training set"""
    return entropy(training)
