"""Step 1: values are continuous and uncertain [claim].

A value is an interval, uniform over it [reading], or several such pieces [extension]. A number is
an interval of width 0, and so is a nominal value, at its position among the declared ones.

>>> print(probability((24, 32), 24, 28))
1/2
>>> half = condition((24, 32), 24, 28)
>>> pieces(half)
(Piece(lo=24, hi=28, probability=1),)
>>> spread(half, [26, 30])
{0: Fraction(1, 2), 1: Fraction(1, 2)}
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from refimpl.core.cells import Piece, Uncertain, read_uncertain
from refimpl.exact import Rational, ratio

Cuts = Sequence[Rational]
Limit = Any
"""A number, or an infinity."""


class Given(NamedTuple):
    """A value that is known to lie in (low, high]. It stays whole, so its density is not lost."""

    value: Uncertain
    low: Limit
    high: Limit


def cumulative(x: Rational, lo: Rational, hi: Rational) -> Rational:
    """F(x) = (x − lo) / (hi − lo)

    The probability that a value in the interval from lo to hi is at most x, for lo < x < hi.
    """
    return ratio(x - lo, hi - lo)


def at_most(value: Uncertain, x: Limit) -> Rational:
    """P(value ≤ x) = Σ over the pieces of their probability · F(x)"""
    return sum(p if hi <= x else cumulative(x, lo, hi) * p if lo < x else 0 for lo, hi, p in value)


def spread(value: Any, cuts: Cuts) -> dict[int, Rational]:
    """P(value in (a, b]) = P(value ≤ b) − P(value ≤ a), for each branch that it may lie in"""
    whole, low, high = value if isinstance(value, Given) else (pieces(value), -inf, inf)
    first = bisect_left(cuts, max(min(piece.lo for piece in whole), low))
    last = bisect_left(cuts, min(max(piece.hi for piece in whole), high))
    if first == last:
        return {first: 1}
    below = [at_most(whole, x) for x in (low, *cuts[first:last], high)]
    total = below[-1] - below[0]
    return {i: ratio(b - a, total) for i, (a, b) in enumerate(pairwise(below), first) if a < b}


def probability(value: Any, low: Limit, high: Limit) -> Rational:
    """P(low < value ≤ high)"""
    return spread(value, [low, high]).get(1, 0) if low < high else 0


def condition(value: Any, low: Limit, high: Limit) -> Given:
    """The value, given that it lies in (low, high]."""
    if isinstance(value, Given):
        return Given(value.value, max(low, value.low), min(high, value.high))
    return Given(pieces(value), low, high)


def pieces(value: Any) -> Uncertain:
    """Any known value as pieces (lo, hi, probability). Conditioning cuts off what lies outside."""
    if isinstance(value, Given):
        whole, low, high = value
        inside = [p * probability((Piece(lo, hi),), low, high) for lo, hi, p in whole]
        return tuple(
            Piece(max(lo, low), min(hi, high), ratio(part, sum(inside)))
            for (lo, hi, _), part in zip(whole, inside, strict=True)
            if part
        )
    if isinstance(value, tuple) and isinstance(value[0], Piece):
        return value
    return (Piece(value, value),) if isinstance(value, (int, Fraction)) else read_uncertain(value)


def limits(cuts: Cuts, branch: int) -> tuple[Limit, Limit]:
    """The range (low, high] of one of the branches that these cuts make."""
    return cuts[branch - 1] if branch else -inf, cuts[branch] if branch < len(cuts) else inf
