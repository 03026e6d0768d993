"""Step 6, the standardized test cost T [reading].

The claim names both maxima, and says that more resources mean a larger α; its formula is lost.
"""

from collections.abc import Sequence

from refimpl.cost_sensitive.settings import Test
from refimpl.exact import Rational, ratio

PAID = Test(cost=0, wait=0)
"""A numeric attribute may be tested again lower down [extension], and is then free."""


def total_test_cost(test: Test) -> Rational:
    """tc + w/α. It is only shown: T is what enters the score."""
    return test.cost + ratio(test.wait, test.resources)


def standardized_test_cost(test: Test, all_tests: Sequence[Test]) -> Rational:
    """T = tc/tc_max + (w/w_max)/α, with the maxima taken over all attributes."""
    money = part_of(test.cost, max(each.cost for each in all_tests))
    time = part_of(test.wait, max(each.wait for each in all_tests))
    return money + ratio(time, test.resources)


def part_of(amount: Rational, largest: Rational) -> Rational:
    """An amount as a part of the largest, or 0 when that is 0."""
    return ratio(amount, largest) if largest else 0
