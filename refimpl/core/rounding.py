"""The one rounding in refimpl [reading], for shares, feature weights and kept masses."""

from fractions import Fraction

from refimpl.exact import Number, Rational, Real
from refimpl.exact.order import enclosures
from refimpl.exact.rationals import rational

LARGEST_DENOMINATOR = 10**12


def rounded(number: Number, largest: int = LARGEST_DENOMINATOR) -> Rational:
    """The nearest fraction with a denominator of at most `largest`, so that ⅓ stays ⅓.

    >>> from refimpl.exact import log2
    >>> rounded(log2(3) / log2(27)), rounded(Fraction(1, 3) + Fraction(1, 10**30))
    (Fraction(1, 3), Fraction(1, 3))
    """
    if isinstance(number, Real):
        narrow = Fraction(1, largest**2)  # no two rounded numbers are as close as this
        ends = next((low, high) for low, high in enclosures(number) if high - low < narrow)
        below, above = (rounded(end, largest) for end in ends)
        if below == above or number < (middle := Fraction(below + above, 2)):
            return below
        return above if number > middle else rounded(middle, largest)
    number = rational(number)
    if number.denominator <= largest:
        return number
    return Fraction(number).limit_denominator(largest)
