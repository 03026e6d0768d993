"""Small tools for exact rational numbers."""

import numbers
from collections.abc import Sequence
from fractions import Fraction
from math import inf, lcm
from typing import Any, overload

lazy from refimpl.exact.reals import Number

Rational = int | Fraction


@overload
def ratio(numerator: Rational, denominator: Rational) -> Rational: ...
@overload
def ratio(numerator: Number, denominator: Number) -> Number: ...
def ratio(numerator: Any, denominator: Any) -> Any:
    """The exact quotient. A whole number stays an `int`, which is far quicker than a `Fraction`.

    >>> ratio(6, 3), ratio(1, 3), ratio(0.1, 2)
    (2, Fraction(1, 3), Fraction(1, 20))
    """
    if type(numerator) is int and type(denominator) is int:
        whole, rest = divmod(numerator, denominator)
        return Fraction(numerator, denominator) if rest else whole
    above, below = [rational(x) if isinstance(x, float) else x for x in (numerator, denominator)]
    quotient = (Fraction(above) if isinstance(above, int) else above) / below
    if type(quotient) is Fraction and quotient.denominator == 1:
        return quotient.numerator
    return quotient


def rational(number: object) -> Rational:
    """One of Python's numbers, exactly. A float means what it prints: 0.1 is 1/10."""
    if isinstance(number, (int, Fraction)):
        return number
    if isinstance(number, numbers.Real):
        return Fraction(str(number))
    raise TypeError(f"expected a number, not {type(number).__name__}")


def approximate(number: Rational) -> float:
    """The nearest float, or an infinity where there is none."""
    try:
        return number.numerator / number.denominator
    except OverflowError:
        return inf if number > 0 else -inf


def on_one_scale(numbers: Sequence[Rational]) -> tuple[list[int], int]:
    """The numbers as integers over their least common denominator, and that denominator."""
    scale = lcm(*{number.denominator for number in numbers})
    return [number.numerator * (scale // number.denominator) for number in numbers], scale


def exponent(number: Rational) -> int:
    """log₂ of a positive number, to within 1."""
    return number.numerator.bit_length() - number.denominator.bit_length()


def shifted(number: Rational, places: int) -> int:
    """⌊number · 2^places⌋: the number in fixed point."""
    if places < 0:
        return number.numerator // (number.denominator << -places)
    return (number.numerator << places) // number.denominator
