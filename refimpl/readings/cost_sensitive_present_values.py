"""k counts only the values that occur at the node."""

from refimpl.core.information import Branches

method, rule = "cost-sensitive", "cost-sensitive.declared-values"


def number_of_values(branches: Branches) -> int:
    """k = the number of values that have rows at the node"""
    return sum(map(any, branches))
