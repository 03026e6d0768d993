"""One number type with every operator.

Arithmetic works out a float and an error bound at once, and only notes how the exact value could
be found. That note is followed when a comparison is too close for the floats, which is seldom.
"""

import math
import numbers
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from typing import Any

from refimpl.exact.order import PRECISIONS, enclosures, settle
from refimpl.exact.rationals import Rational, approximate, rational
from refimpl.exact.recipes import Recipe
lazy from refimpl.exact import algebra

EPSILON = 2.0**-50
"""A generous bound on the relative error of one float operation."""
WIDER = 1 + 4 * EPSILON
"""Covers the rounding in working out an error bound."""
TINY = 1e-300
"""A bound on what underflow can lose."""


class Real(Recipe):
    """A real number, held exactly. It mixes with ints, fractions and floats.

    >>> h = log2(3) - Fraction(2, 3)
    >>> 1 - h, round(h, 3), h > 0.5, (2**h - 1) / h, (h**0.5) ** 2 == h
    (≈0.0817042, 0.918, True, ≈0.969058, True)
    """

    __slots__ = ()

    def __add__(self, other: Operand) -> Real:
        b = real(other)
        if b.error == 0 == b.approx:
            return self
        approx = self.approx + b.approx
        error = self.error + b.error + abs(approx) * EPSILON
        return Real(approx, error * WIDER, "total", (self, b))

    def __mul__(self, other: Operand) -> Real:
        b = real(other)
        if self.error == 0 == self.approx:
            return self
        approx = self.approx * b.approx
        error = abs(self.approx) * b.error + (abs(b.approx) + b.error) * self.error
        return Real(approx, (error + abs(approx) * EPSILON + TINY) * WIDER, "product", (self, b))

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Operand) -> Real:
        b = real(other)
        if (least := abs(b.approx) - b.error) > 0:
            approx = self.approx / b.approx
            error = self.error / least + (abs(approx) + TINY) * (b.error / least + EPSILON)
            return Real(approx, (error + TINY) * WIDER, "quotient", (self, b))
        if not b:
            raise ZeroDivisionError("division by zero")
        return Real(0.0, math.inf, "quotient", (self, b))

    def __pow__(self, power: Operand) -> Real:
        if not isinstance(power, Real):
            power = rational(power)
            if power.denominator == 1 and abs(power.numerator) <= 16:
                whole = math.prod([self] * abs(power.numerator), start=real(1))
                return whole if power >= 0 else 1 / whole
        if self > 0:
            return _exp2(log2(self) * power)
        if not self:
            return self if power > 0 else self ** compare(power, 0)
        if isinstance(power, Real) or power.denominator % 2 == 0:
            raise ValueError("a negative number has only whole powers and odd roots")
        return (-self) ** power * (-1 if power.numerator % 2 else 1)

    def __rpow__(self, base: Operand) -> Real:
        return _exp2(self) if base == 2 else real(base) ** self

    def __neg__(self) -> Real:
        return Real(-self.approx, self.error, "product", (self, _MINUS_ONE))

    def __pos__(self) -> Real:
        return self

    def __abs__(self) -> Real:
        return -self if self < 0 else self

    def __sub__(self, other: Operand) -> Real:
        return self + -real(other)

    def __rsub__(self, other: Operand) -> Real:
        return -self + other

    def __rtruediv__(self, other: Operand) -> Real:
        return real(other) / self

    def __eq__(self, other: object) -> bool:
        if type(other) is Real or (isinstance(other, numbers.Real) and other == other):  # not NaN
            return compare(self, other) == 0  # type: ignore[arg-type]
        return NotImplemented

    def __lt__(self, other: Operand) -> bool:
        return compare(self, other) < 0

    def __le__(self, other: Operand) -> bool:
        return compare(self, other) <= 0

    def __gt__(self, other: Operand) -> bool:
        return compare(self, other) > 0

    def __ge__(self, other: Operand) -> bool:
        return compare(self, other) >= 0

    def __bool__(self) -> bool:
        return compare(self, 0) != 0

    def __floor__(self) -> int:
        whole = next(math.floor(high) for low, high in enclosures(self) if high - low < 1)
        return whole - (self < whole)

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __int__(self) -> int:
        return math.ceil(self) if self < 0 else math.floor(self)

    __trunc__ = __int__

    def __round__(self, places: int | None = None) -> Any:
        """Half goes to even. With `places` this is a float, which means what it prints."""
        if places is not None:
            return approximate(round(self * Fraction(10) ** places) / Fraction(10) ** places)
        whole = math.floor(self + Fraction(1, 2))
        return whole - (whole % 2 == 1 and 2 * self == 2 * whole - 1)

    def __float__(self) -> float:
        """Right to ten digits at the least, and as a rule to fifteen. `nearly` gives more."""
        return self.approx if self.error < 1e-10 * abs(self.approx) else approximate(nearly(self))

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else repr(self)

    def __repr__(self) -> str:
        """Six digits, after a ≈ unless they are the whole truth."""
        text = f"{self:.6g}"
        if self and not TINY < abs(float(text)) < math.inf:
            text = f"{Context(6).divide(*nearly(self).as_integer_ratio()):g}"
        return text if proved_equal(self, Fraction(text)) else f"≈{text}"

    def fraction(self) -> Rational:
        """The exact value, however long it is, if the algebra shows it to be rational."""
        form = self.follow(algebra)
        if form is None or (value := algebra.difference(form, algebra.constant(0))) is None:
            raise ValueError(f"{self} is not known to be rational")
        return value


Number = Rational | Real
Operand = Number | float


def real(number: Operand) -> Real:
    """Any number as a `Real`, so that its roots and powers are exact too."""
    if type(number) is Real:
        return number
    value = rational(number)
    approx = approximate(value)
    error = 0.0 if value.denominator == 1 and abs(approx) < 1e15 else abs(approx) * EPSILON + TINY
    return Real(approx, error, "constant", (value,))


def deferred(approx: float, error: float, function: Callable[..., Number], *args: Any) -> Real:
    """The number `function(*args)`, which lies within `error` of `approx`.

    The function is called only if a question is too close for the float, and at most once.

    >>> third = deferred(0.333, 0.001, Fraction, 1, 3)
    >>> third < 0.4, 3 * third == 1
    (True, True)
    """
    return Real(approx, error, function, args)


def between(low: int, high: int, scale: int, function: Callable[[], Number]) -> Real:
    """The number `function()`, which lies from low/scale to high/scale, for 0 ≤ low ≤ high.

    Like `deferred`, but these bounds also settle what is too close for a float.
    """
    approx, digits = high / scale, PRECISIONS[1]
    number = Real(approx, approx * EPSILON + 2 * ((high - low) / scale) + TINY, function, ())
    bounds = digits.down.divide(low, scale), digits.up.divide(high, scale)
    number.known = dict.fromkeys(PRECISIONS[:2], bounds)
    return number


def log2(number: Operand) -> Real:
    """The binary logarithm. It is a `Real` even when whole, since `int / int` would be a float."""
    if isinstance(number, Real):
        return _log2(number)
    return _known_log2(*rational(number).as_integer_ratio())


@lru_cache(maxsize=1024)  # small nodes, where ties are common, have the same few proportions
def _known_log2(above: int, below: int) -> Real:
    return _log2(real(Fraction(above, below)))


def _log2(x: Real) -> Real:
    if (least := x.approx - x.error) > 0:
        approx = math.log2(x.approx)
        return Real(approx, (1.5 * (x.error / least) + abs(approx) * EPSILON) * WIDER, "log2", (x,))
    if x <= 0:
        raise ValueError("only a positive number has a logarithm")
    return Real(0.0, math.inf, "log2", (x,))


def _exp2(x: Real) -> Real:
    if x.error < 1 and abs(x.approx) < 900:
        approx = 2.0**x.approx  # and 2ᵉ − 1 ≤ e, for an error e up to 1
        return Real(approx, approx * (x.error + EPSILON) * WIDER, "exp2", (x,))
    return Real(0.0, math.inf, "exp2", (x,))


def compare(a: Operand, b: Operand) -> int:
    """The sign of a − b, as real arithmetic gives it."""
    if type(a) is not Real or type(b) is not Real:
        if type(a) in (int, Fraction) and type(b) in (int, Fraction):
            return (a > b) - (a < b)
        if _infinity(a) or _infinity(b):
            return compare(_infinity(a), _infinity(b))
        a, b = real(a), real(b)
    if abs(a.approx - b.approx) > a.error + b.error:
        return 1 if a.approx > b.approx else -1
    return settle(a, b)[0]


def proved_equal(a: Operand, b: Operand) -> bool:
    """Whether a = b is proved. Beyond the algebra, `==` means only that 200 digits agree.

    >>> proved_equal(log2(9), 2 * log2(3)), proved_equal(log2(log2(9)), 1 + log2(log2(3)))
    (True, False)
    """
    if compare(a, b):
        return False
    return not (isinstance(a, Real) or isinstance(b, Real)) or settle(real(a), real(b))[1]


def nearly(number: Operand) -> Rational:
    """A fraction that agrees with the number to 34 significant digits."""
    if not isinstance(number, Real):
        return rational(number)
    if not number:
        return 0
    return next(low for low, high in enclosures(number) if (high - low) * 10**34 <= abs(low))


def _infinity(number: Operand) -> int:
    return int(math.copysign(1, number)) if isinstance(number, float) and math.isinf(number) else 0


_MINUS_ONE = real(-1)
