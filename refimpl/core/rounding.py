"""The one rounding in refimpl [reading], used for shares and for feature weights."""

from collections.abc import Sequence
from fractions import Fraction

from refimpl.core.errors import LimitExceeded
from refimpl.core.limits import MAX_PRECISION
from refimpl.exact import Rational, ratio
from refimpl.exact.reals import PRECISIONS, Number, Real

LARGEST_DENOMINATOR = 10**12


def rounded(number: Rational) -> Rational:
    """The nearest fraction with a denominator of at most 10¹², so that ⅓ stays ⅓."""
    if number.denominator <= LARGEST_DENOMINATOR:
        return number
    return Fraction(number).limit_denominator(LARGEST_DENOMINATOR)


def rounded_parts(numbers: Sequence[Number]) -> list[Rational]:
    """Each positive number divided by the sum of them all, rounded.

    The quotients are seldom fractions. They are enclosed ever more tightly, until both ends of
    every enclosure round alike.
    """
    for digits in PRECISIONS:
        bounds = [x.bounds(digits) if isinstance(x, Real) else (x, x) for x in numbers]
        least, most = sum(low for low, _ in bounds), sum(high for _, high in bounds)
        if least > 0:
            from_below = [rounded(ratio(low, most)) for low, _ in bounds]
            if from_below == [rounded(ratio(high, least)) for _, high in bounds]:
                return from_below
    raise LimitExceeded(f"a weight's rounding is not settled at {MAX_PRECISION:,} digits")
