"""M is measured against the largest expected cost at each node, so it never exceeds 1."""

from refimpl.exact import Number

method, rule = "cost-sensitive", "cost-sensitive.cost-ratio-root"


def largest_split_cost(at_root: list[Number], at_node: list[Number]) -> Number:
    """Emc_max = the largest Emc(S) of the candidates at the node"""
    return max(at_node)
