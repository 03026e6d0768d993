"""Numbers to and from text [reading]. A numeral is read exactly: 0.1 is 1/10."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from numbers import Rational as AnyRational
from numbers import Real as AnyReal

from refimpl.core.errors import InvalidData, LimitExceeded, quoted
from refimpl.core.limits import MAX_DIGITS, MAX_EXPONENT
from refimpl.exact import Number, Rational, Real, approximate, exponent, nearly, ratio, shifted

NUMERAL = re.compile(
    r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?)([0-9]+))?|([+-]?[0-9]+)/([0-9]+)"
)
_PLAIN = re.compile(r"(-?[0-9]{1,30})\.([0-9]{0,30}[1-9])0{0,30}")
"""The usual numeral that is not whole, which can pass no limit."""
_SHORT = 10**15


def read_number(value: object) -> Rational:
    """A number from its text: `3`, `0.25`, `1e-6` or `5/14`. A float counts as what it prints."""
    if isinstance(value, (str, float)):
        return _read_text(str(value))
    if type(value) is int:
        return value
    if isinstance(value, AnyRational) and not isinstance(value, bool):
        return ratio(int(value.numerator), int(value.denominator))
    if isinstance(value, (AnyReal, Decimal)) and not isinstance(value, bool):
        return _read_text(str(value))
    raise InvalidData(f"{quoted(value)} is not a number")


@lru_cache(maxsize=1 << 14)  # the ends of intervals repeat, though the intervals do not
def _read_text(text: str) -> Rational:
    if len(text) <= MAX_DIGITS and text.isascii() and text.isdigit():
        return int(text)
    if plain := _PLAIN.fullmatch(text):
        return Fraction(int(plain[1] + plain[2]), 10 ** len(plain[2]))
    if not (match := NUMERAL.fullmatch(text)):
        raise InvalidData(f"{quoted(text)} is not a number")
    sign, whole, decimals, power_sign, power, above, below = match.groups("")
    if len(whole + decimals + above.lstrip("+-") + below) > MAX_DIGITS:
        raise LimitExceeded(f"{quoted(text)} passes the limit of {MAX_DIGITS} digits")
    if below:
        if not int(below):
            raise InvalidData(f"{quoted(text)} divides by 0")
        return ratio(int(above), int(below))
    places = len(decimals)
    if power := power.lstrip("0"):
        if len(power) > 3 or int(power) > MAX_EXPONENT:
            raise LimitExceeded(f"{quoted(text)} passes the exponent limit of ±{MAX_EXPONENT}")
        places -= int(power_sign + power)
    digits = int(sign + whole + decimals)
    return ratio(digits, 10**places) if places > 0 else digits * int(10**-places)


def write_number(number: Number | float) -> str:
    """The protocol's spelling: a fraction if both parts are below 10¹⁵, else 17 digits."""
    close = nearly(number)
    if isinstance(number, Real):
        guess = Fraction(close).limit_denominator(_SHORT)
        close = guess if abs(guess - close) * 10**33 <= abs(guess) and number == guess else close
    if abs(close.numerator) < _SHORT and close.denominator < _SHORT:
        return str(close)
    return _decimal(close, 17)


def show_value(number: Rational) -> str:
    """A value or a cut for people, exactly: as a decimal if it has one, else as a fraction."""
    places = number.denominator.bit_length()
    if 10**places % number.denominator:
        return write_number(number)
    return _decimal(number, min(2 * MAX_DIGITS, number.numerator.bit_length() + places))


def show_rounded(number: Number | float, digits: int = 4) -> str:
    """A count or a score for people: so many significant digits, and all before the point."""
    if isinstance(number, Real):
        number = close if 1e-300 < abs(close := float(number)) < 1e300 else nearly(number)
    if isinstance(number, float):
        number = Fraction(number)
    size = abs(approximate(number))
    return _decimal(number, max(digits, len(f"{size:.0f}")) if size < _SHORT else digits)


def short_fraction(number: Number | float, largest: int = 9_999) -> Rational | None:
    """The number as a fraction whose denominator is at most `largest`, if it is exactly one."""
    if not isinstance(number, Real):
        return value if (value := nearly(number)).denominator <= largest else None
    if not isfinite(close := float(number)):
        return None
    guess = Fraction(close).limit_denominator(largest)
    return ratio(guess, 1) if number == guess else None


def _decimal(number: Rational, digits: int) -> str:
    """So many significant digits, without trailing zeros, and with an exponent only if extreme."""
    if number.denominator.bit_length() > 4096:  # Decimal is slow to take in a long integer
        places = 4 * digits + 128 - exponent(number)
        number = shifted(number, places) / Fraction(2) ** places
    context = Context(prec=digits)
    decimal = context.divide(Decimal(number.numerator), Decimal(number.denominator))
    return format(context.normalize(decimal), "f" if -7 <= decimal.adjusted() < 21 else "e")
