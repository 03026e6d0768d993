"""Shares."""

from fractions import Fraction

from refimpl.core.shares import shares


def test_shares_are_rounded_and_the_largest_take_the_rest():
    assert shares([1, 2, 0]) == [Fraction(1, 3), Fraction(2, 3), 0]
    long = 10**20
    first, second, third = shares([long + 7, long + 7, 31415926535897932384])
    assert third.denominator <= 10**12
    assert first == second == (1 - third) / 2
