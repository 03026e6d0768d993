"""The total test cost is divided by the sum of the two maxima."""

from refimpl.cost_sensitive.test_cost import part_of
from refimpl.exact import Number, ratio

method, rule = "cost-sensitive", "cost-sensitive.test-cost"


def standardized_test_cost(
    tc: Number, w: Number, a: Number, tc_max: Number, w_max: Number
) -> Number:
    """T = (tc + w/α) / (tc_max + w_max)"""
    return part_of(tc + ratio(w, a), tc_max + w_max)
