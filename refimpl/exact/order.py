"""Which of two numbers is larger, when their floats are too close to tell."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import isfinite

from refimpl.exact.intervals import Interval, Intervals
from refimpl.exact.recipes import Recipe
lazy from refimpl.exact import algebra

MAX_PRECISION = 2_560
"""Digits spent on parting two numbers."""
AGREEMENT = 200
"""Digits that make a tie, where the algebra can neither prove nor disprove one."""
PRECISIONS = [Intervals(digits) for digits in (40, AGREEMENT + 20, 640, MAX_PRECISION)]


class TooClose(ArithmeticError):
    """The limit on digits was reached before a question was settled."""

    def __str__(self) -> str:
        return f"a comparison is not settled within the limit of {MAX_PRECISION:,} digits"


def settle(a: Recipe, b: Recipe) -> tuple[int, bool]:
    """The sign of a − b, and whether it is proved. Only a tie can be unproved."""
    if a is b or (a.error == b.error == 0 and a.approx == b.approx):
        return 0, True
    forms = a.follow(algebra, hasty=True), b.follow(algebra, hasty=True)
    if any(form is None or form.is_long() for form in forms):
        x, y = a.follow(PRECISIONS[0]), b.follow(PRECISIONS[0])
        if x and y and (sign := _apart(x, y)):
            return sign, True
    forms, unequal = (a.follow(algebra), b.follow(algebra)), False
    if None not in forms:
        with suppress(OverflowError):
            if (gap := algebra.difference(*forms)) is not None:
                return (gap > 0) - (gap < 0), True
            unequal = True
    for digits in PRECISIONS:
        if (x := a.follow(digits)) and (y := b.follow(digits)):
            if not unequal and digits.up.prec > AGREEMENT and _agree(x, y, digits):
                return 0, False
            if sign := _apart(x, y):
                return sign, True
    raise TooClose


def enclosures(number: Recipe) -> Iterator[tuple[Fraction, Fraction]]:
    """Ever closer pairs of fractions around the number."""
    if number.error < 1 and isfinite(number.approx):
        middle, error = Fraction(number.approx), Fraction(number.error)
        yield middle - error, middle + error
    for digits in PRECISIONS:
        if interval := number.follow(digits):
            yield Fraction(interval[0]), Fraction(interval[1])
    raise TooClose


def _apart(x: Interval, y: Interval) -> int:
    return (x[0] > y[1]) - (x[1] < y[0])


def _agree(x: Interval, y: Interval, digits: Intervals) -> bool:
    """Whether they agree to 200 significant digits or, if both might be 0, to 200 places."""
    low, high = min(x[0], y[0]), max(x[1], y[1])
    size = 1 if x[0] <= 0 <= x[1] and y[0] <= 0 <= y[1] else max(low.copy_abs(), high.copy_abs())
    return digits.up.subtract(high, low) <= digits.up.scaleb(size, -AGREEMENT)
