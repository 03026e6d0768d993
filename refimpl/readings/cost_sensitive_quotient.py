"""The objective is the average gain for each unit of cost, g/(T + M)."""

from refimpl.exact import Number, ratio

method, rule = "cost-sensitive", "cost-sensitive.objective"


def objective(g: Number, test_cost: Number, cost_ratio: Number) -> Number:
    """f = g / (T + M), or 10⁹ × g when T + M is 0"""
    return ratio(g, test_cost + cost_ratio) if test_cost + cost_ratio else 10**9 * g
