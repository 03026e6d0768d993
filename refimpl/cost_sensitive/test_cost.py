"""Step 6, the standardized test cost T [reading].

The claim names both maxima, and says that more resources mean a larger α; its formula is lost.

>>> print(total_test_cost(cost=10, wait=3, resources=2))
23/2
>>> print(standardized_test_cost(10, 3, 2, largest_cost=100, largest_wait=6))
7/20
"""

from refimpl.exact import Number, Rational, ratio


def waiting_time(wait: Rational, blocking: bool) -> Rational:
    """w = the given wait, or 10⁶ for a test that the next must wait for"""
    return 10**6 if blocking else wait


def total_test_cost(cost: Rational, wait: Rational, resources: Rational) -> Number:
    """total = tc + w/α

    It is only shown: T is what enters the score.
    """
    return cost + ratio(wait, resources)


def standardized_test_cost(
    cost: Rational,
    wait: Rational,
    resources: Rational,
    largest_cost: Rational,
    largest_wait: Rational,
) -> Number:
    """T = tc/tc_max + (w/w_max)/α"""
    return part_of(cost, largest_cost) + ratio(part_of(wait, largest_wait), resources)


def part_of(amount: Number, largest: Number) -> Number:
    """An amount as a part of the largest, or 0 when that is 0."""
    return ratio(amount, largest) if largest else 0
