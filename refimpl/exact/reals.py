"""Exact comparison of numbers that are not fractions.

A comparison takes up to three steps, and nearly always ends at the first:

1. Floats with an error bound decide, unless the two numbers are very close.
2. Algebra proves or disproves that they are equal.
3. Unequal numbers are computed to more and more digits until they part.
"""

from abc import abstractmethod
from fractions import Fraction

from refimpl.core.errors import LimitExceeded
from refimpl.core.limits import MAX_PRECISION
from refimpl.exact.rationals import Rational, approximate

EPSILON = 2.0**-50
"""A generous bound on the relative error of one float operation."""
TINY = 1e-300
"""A bound on what underflow can lose."""
PRECISIONS = (40, 160, 640, MAX_PRECISION)

Bounds = tuple[Rational, Rational]


class Real:
    """A real number, held exactly. It lies within `error` of the float `approx`."""

    __slots__ = ("approx", "error")
    approx: float
    error: float

    @abstractmethod
    def equals(self, other: "Number") -> bool:
        """Whether this is `other`, a rational or a number of the same kind: a proof."""

    @abstractmethod
    def bounds(self, digits: int) -> Bounds:
        """Two fractions around this number, which close in on it as `digits` grows."""

    @abstractmethod
    def is_long(self) -> bool:
        """Whether this is made of such long integers that a proof is slower than 40 digits."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Real, int, Fraction)):
            return NotImplemented
        return compare(self, other) == 0

    def __lt__(self, other: "Number") -> bool:
        return compare(self, other) < 0

    def __le__(self, other: "Number") -> bool:
        return compare(self, other) <= 0

    def __gt__(self, other: "Number") -> bool:
        return compare(self, other) > 0

    def __ge__(self, other: "Number") -> bool:
        return compare(self, other) >= 0

    def __bool__(self) -> bool:
        return compare(self, 0) != 0

    def __float__(self) -> float:
        if self.error < 1e-10 * abs(self.approx):
            return self.approx
        return approximate(nearly(self))

    def __format__(self, spec: str) -> str:
        return format(float(self), spec)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {float(self):.10g}>"


Number = Rational | Real


def compare(a: Number, b: Number) -> int:
    """The sign of a − b, as real arithmetic gives it."""
    if not isinstance(a, Real):
        return -compare(b, a) if isinstance(b, Real) else (a > b) - (a < b)
    approx, error = estimate(b)
    if abs(a.approx - approx) > a.error + error:
        return 1 if a.approx > approx else -1
    if a.is_long() and (sign := _sign(a, b, PRECISIONS[0])):
        return sign
    if a.equals(b):
        return 0
    for digits in PRECISIONS:
        if sign := _sign(a, b, digits):
            return sign
    raise _too_close()


def estimate(number: Number) -> tuple[float, float]:
    """A float near the number, and a bound on its error."""
    if isinstance(number, Real):
        return number.approx, number.error
    approx = approximate(number)
    return approx, abs(approx) * EPSILON + TINY


def nearly(number: Real) -> Rational:
    """A fraction that agrees with the number to 34 significant digits."""
    if number == 0:
        return 0
    for digits in PRECISIONS:
        low, high = number.bounds(digits)
        if (high - low) * 10**34 <= max(low, -high):
            return low
    raise _too_close()


def _sign(a: Real, b: Number, digits: int) -> int:
    """The sign of a − b if so many digits settle it, otherwise 0."""
    a_low, a_high = a.bounds(digits)
    b_low, b_high = b.bounds(digits) if isinstance(b, Real) else (b, b)
    return (a_low > b_high) - (a_high < b_low)


def _too_close() -> LimitExceeded:
    return LimitExceeded(f"two scores differ only past the limit of {MAX_PRECISION:,} digits")
