"""Numbers and lists as they are written on the board: exact where short, a decimal beside it."""

from collections.abc import Iterable
from fractions import Fraction

from refimpl.core.numerals import show_rounded
from refimpl.exact import Number, Real, nearly

Figure = Number | float

DIGITS = 4
SHORT = 999
"""The largest denominator that is written out."""
_ROUND = 720_720
"""A sum of logarithms is tried only as a multiple of 1 over this, which 1 to 16 all divide."""


def decimal(number: Figure | str, digits: int = DIGITS) -> str:
    """The number, rounded. Its exact value is not worked out where its float has the digits."""
    if isinstance(number, str):
        return number
    if isinstance(number, Real):
        enough = number.error < abs(number.approx) * 10.0 ** -(digits + 1)
        number = number.approx if enough else nearly(number)
    if type(number) is float and digits == DIGITS and 0.001 < abs(number) < 999:
        return f"{number:.4g}"  # the same, and many times as quick
    is_short = type(number) is int and abs(number) < 10**15
    return str(number) if is_short else show_rounded(number, digits)


def fraction(number: Figure | str) -> str | None:
    """The number as a short fraction or a whole number, if it is exactly one."""
    if isinstance(number, Real) and number.error < 1e-9 and abs(number.approx) < 1e9:
        nearest = round(number.approx * _ROUND)
        if abs(nearest / _ROUND - number.approx) > number.error + 1e-15:
            return None
        if number == Fraction(nearest, _ROUND):
            number = Fraction(nearest, _ROUND)
    if isinstance(number, (Real, float, str)) or number.denominator > SHORT:
        return None
    return str(number) if abs(number.numerator) < 10**9 else None


def brief(number: Figure) -> str:
    """One spelling, for use inside a formula: the fraction if it is short, else the decimal."""
    return fraction(number) or decimal(number)


def exact(number: Figure | str, digits: int = DIGITS) -> str:
    """ "3", "1/4 = 0.25", "5/14 ≈ 0.3571", or just the decimal if there is no short fraction."""
    short = fraction(number)
    if short is None or "/" not in short:
        return short or decimal(number, digits)
    rounded = decimal(Fraction(short), digits)
    return f"{short} {'=' if Fraction(rounded) == Fraction(short) else '≈'} {rounded}"


def apart(a: Figure, b: Figure) -> tuple[str, str]:
    """Two numbers, with as many digits as it takes for them to look different, if they are."""
    digits = DIGITS
    while decimal(a, digits) == decimal(b, digits) and digits < 32 and a != b:
        digits += 2
    return exact(a, digits), exact(b, digits)


def listed(names: Iterable[str], most: int = 12) -> str:
    """ "a, b and c"; a long list ends "and 14 more"."""
    words = list(names)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)
