"""The resource factor α multiplies the wait."""

from refimpl.cost_sensitive.test_cost import part_of
from refimpl.exact import Number

method, rule = "cost-sensitive", "cost-sensitive.test-cost"


def standardized_test_cost(
    tc: Number, w: Number, a: Number, tc_max: Number, w_max: Number
) -> Number:
    """T = tc/tc_max + α·w/w_max"""
    return part_of(tc, tc_max) + a * part_of(w, w_max)
