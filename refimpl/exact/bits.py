"""Amounts of information, as exact numbers that add, scale and compare like any other.

Arithmetic works out a float and an error bound at once, and only notes how the exact value could
be built. That value is built when a comparison is too close for the floats, which is seldom.
"""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import wraps
from math import inf
from math import log2 as float_log2
from typing import Any, TypeVar

from refimpl.exact import logarithms
from refimpl.exact.logarithms import Form, combine
from refimpl.exact.rationals import Rational, approximate, divide, ratio
from refimpl.exact.reals import EPSILON, TINY, Bounds, Number, Real, estimate

T = TypeVar("T")


class Bits(Real):
    """A sum of terms q·log₂(r) with rational q and r: an entropy, a gain, a penalty."""

    __slots__ = ("_recipe",)

    def __init__(self, approx: float, error: float, recipe: Form | tuple[Any, ...]) -> None:
        """`recipe` is the exact value, or a function that builds it followed by its arguments."""
        self.approx = approx
        self.error = error
        self._recipe = recipe

    @property
    def form(self) -> Form:
        """The exact value."""
        if not isinstance(self._recipe, Form):
            build: Callable[..., Form] = self._recipe[0]
            self._recipe = build(*self._recipe[1:])
        return self._recipe

    def __add__(self, other: "Bits | Rational") -> "Bits":
        return self._plus(1, other)

    def __sub__(self, other: "Bits | Rational") -> "Bits":
        return self._plus(-1, other)

    def _plus(self, sign: int, other: "Bits | Rational") -> "Bits":
        approx, error = estimate(other)
        total = self.approx + sign * approx
        error += self.error + abs(total) * EPSILON
        return Bits(total, error, (_weighted_sum, (self, other), (1, sign), 1))

    def __mul__(self, factor: Rational) -> "Bits":
        return self._times(factor.numerator, factor.denominator)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Rational) -> "Bits":
        return self._times(divisor.denominator, divisor.numerator)

    def _times(self, above: int, below: int) -> "Bits":
        if above == below:
            return self
        scale = divide(above, below)
        size = abs(self.approx) + self.error
        error = abs(scale) * (self.error + size * EPSILON) + (size + 1) * TINY
        return Bits(self.approx * scale, error, (_weighted_sum, (self,), (above,), below))

    def __rpow__(self, base: int) -> "Power":
        return Power(self) if base == 2 else NotImplemented

    def equals(self, other: Number) -> bool:
        if isinstance(other, Real) and not isinstance(other, Bits):
            return other.equals(self)
        return logarithms.is_zero(combine([(1, self.form), (-1, _form_of(other))]))

    def bounds(self, digits: int) -> Bounds:
        return logarithms.bounds(self.form, digits)

    def is_long(self) -> bool:
        return max(self.form.terms, default=0).bit_length() > 256


ZERO = Bits(0.0, 0.0, Form({}, 1))


def log2(number: Rational) -> Bits:
    """The binary logarithm of a positive number."""
    above, below = float_log2(number.numerator), float_log2(number.denominator)
    return Bits(above - below, (above + below) * EPSILON, (_logarithm, number))


def mean(values: Sequence[Bits], weights: Sequence[Rational]) -> Bits:
    """Σ (wᵢ / Σw) · valueᵢ, for values and weights that are not negative."""
    total = sum(weights)
    approx = error = 0.0
    for value, weight in zip(values, weights, strict=True):
        approx += weight / total * value.approx
        if value.error > error:
            error = value.error
    error += (abs(approx) + 1) * EPSILON * len(values)
    return Bits(approx, error, (_weighted_sum, values, weights, total))


def deferred(rough: Bits, error: float, exact: Callable[[], Bits]) -> Bits:
    """The number `exact()`, known to lie within `error` of `rough`, and built only if needed."""
    return Bits(rough.approx, rough.error + error, (_form_of_result, exact))


def compact(formula: Callable[[T], Bits]) -> Callable[[T], Bits]:
    """Let a formula's result forget its intermediate steps, and redo them if it has to be exact."""

    @wraps(formula)
    def compacted(argument: T) -> Bits:
        result = formula(argument)
        return Bits(result.approx, result.error, (_redo, compacted, argument))

    return compacted


class Quotient(Real):
    """One amount of information divided by another, which is above 0: a gain ratio."""

    __slots__ = ("above", "below")

    def __init__(self, above: Bits, below: Bits) -> None:
        self.above, self.below = above, below
        least = below.approx - below.error
        if least > 0:
            self.approx = approx = above.approx / below.approx
            self.error = (above.error + abs(approx) * below.error) / least + abs(approx) * EPSILON
        else:
            self.approx, self.error = 0.0, inf

    def equals(self, other: Number) -> bool:
        if isinstance(other, Quotient):
            above, below = other.above.form, other.below.form
        else:
            above, below = _form_of(other), _form_of(1)
        return logarithms.same_quotient(self.above.form, self.below.form, above, below)

    def bounds(self, digits: int) -> Bounds:
        while (below := self.below.bounds(digits))[0] <= 0:
            digits *= 2
        corners = [ratio(a, b) for a in self.above.bounds(digits) for b in below]
        return min(corners), max(corners)

    def is_long(self) -> bool:
        return self.above.is_long() or self.below.is_long()


class Power(Real):
    """(2^exponent + shift) / divisor, with divisor > 0: what `(2**gain - 1) / cost` makes."""

    __slots__ = ("divisor", "exponent", "shift")

    def __init__(self, exponent: Bits, shift: Rational = 0, divisor: Rational = 1) -> None:
        self.exponent, self.shift, self.divisor = exponent, shift, divisor
        below = approximate(divisor)
        if exponent.error < 1 and abs(exponent.approx) < 50 and 1e-200 < below < 1e200:
            power, offset = 2.0**exponent.approx, approximate(shift)
            self.approx = (power + offset) / below
            self.error = (power * exponent.error + (power + abs(offset)) * 2 * EPSILON) / below
        else:
            self.approx, self.error = 0.0, inf

    def __sub__(self, other: Rational) -> "Power":
        return Power(self.exponent, self.shift - other * self.divisor, self.divisor)

    def __truediv__(self, divisor: Rational) -> "Power":
        return Power(self.exponent, self.shift, divisor * self.divisor)

    def equals(self, other: Number) -> bool:
        if isinstance(other, Power) and other.shift * self.divisor == self.shift * other.divisor:
            return self.exponent.equals(other.exponent + log2(ratio(self.divisor, other.divisor)))
        # Two real roots of rationals differ by a rational other than 0 only if both are rational.
        power = logarithms.rational_power(self.exponent.form)
        return power is not None and other == (power + self.shift) / self.divisor

    def bounds(self, digits: int) -> Bounds:
        context = Context(prec=digits + 12)
        slack = Fraction(1, 10**digits)

        def power(exponent: Rational) -> Fraction:
            decimal = context.divide(Decimal(exponent.numerator), Decimal(exponent.denominator))
            return Fraction(context.exp(context.multiply(decimal, logarithms.ln2(context.prec))))

        while (span := self.exponent.bounds(digits))[1] - span[0] > 1:
            digits *= 2
        low, high = power(span[0]) * (1 - slack), power(span[1]) * (1 + slack)
        return (low + self.shift) / self.divisor, (high + self.shift) / self.divisor

    def is_long(self) -> bool:
        return self.exponent.is_long()


def _form_of(number: Number) -> Form:
    if isinstance(number, Bits):
        return number.form
    if isinstance(number, Real):
        raise TypeError(f"an amount of information does not compare with {number!r}")
    return Form({2: number.numerator} if number else {}, number.denominator)


def _form_of_result(exact: Callable[[], Bits]) -> Form:
    return exact().form


def _redo(compacted: Any, argument: object) -> Form:
    return _form_of(compacted.__wrapped__(argument))


def _logarithm(number: Rational) -> Form:
    above, below = Form({number.numerator: 1}, 1), Form({number.denominator: 1}, 1)
    return combine([(1, above), (-1, below)])


def _weighted_sum(values: Sequence[Number], weights: Sequence[Rational], total: Rational) -> Form:
    parts = [(w * total.denominator, _form_of(v)) for v, w in zip(values, weights, strict=True)]
    terms, divisor = combine(parts)
    return Form(terms, divisor * total.numerator)
