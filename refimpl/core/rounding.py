"""The one rounding in refimpl [reading], used for shares and for feature weights."""

from fractions import Fraction

from refimpl.exact import Number, Rational, Real
from refimpl.exact.order import enclosures
from refimpl.exact.rationals import rational

LARGEST_DENOMINATOR = 10**12
NARROW = Fraction(1, LARGEST_DENOMINATOR**2)
"""No two rounded numbers are as close as this."""


def rounded(number: Number) -> Rational:
    """The nearest fraction with a denominator of at most 10¹², so that ⅓ stays ⅓.

    >>> from refimpl.exact import log2
    >>> rounded(log2(3) / log2(27)), rounded(Fraction(1, 3) + Fraction(1, 10**30))
    (Fraction(1, 3), Fraction(1, 3))
    """
    if isinstance(number, Real):
        ends = next((low, high) for low, high in enclosures(number) if high - low < NARROW)
        below, above = map(rounded, ends)
        if below == above or number < (middle := Fraction(below + above, 2)):
            return below
        return above if number > middle else rounded(middle)
    number = rational(number)
    if number.denominator <= LARGEST_DENOMINATOR:
        return number
    return Fraction(number).limit_denominator(LARGEST_DENOMINATOR)
