"""The algebra of sums of logarithms, which is what proves a tie.

Logarithms of pairwise coprime integers are independent: no rational combination of them is 0.
So once two sums are written over one such base, they are equal exactly when their coefficients
are. Greatest common divisors find the base, and nothing is ever factored.
"""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple

from refimpl.exact.rationals import Rational
from refimpl.exact.reals import Bounds


class Form(NamedTuple):
    """The number Σ c·log₂(r) / divisor, where `terms` maps each integer r > 1 to its c."""

    terms: dict[int, int]
    divisor: int


def combine(parts: Sequence[tuple[Rational, Form]]) -> Form:
    """Σ factor · form. Identical terms cancel here, which settles most ties."""
    divisor = lcm(*[factor.denominator * form.divisor for factor, form in parts])
    terms: dict[int, int] = {}
    for factor, form in parts:
        multiple = factor.numerator * (divisor // (factor.denominator * form.divisor))
        for r, c in form.terms.items():
            terms[r] = terms.get(r, 0) + c * multiple
    return Form({r: c for r, c in terms.items() if c and r > 1}, divisor)


def coprime_base(numbers: Iterable[int]) -> list[int]:
    """Pairwise coprime integers, of which each of the numbers is a product."""
    base: list[int] = []
    pending = list(set(numbers))
    while pending:
        number = pending.pop()
        if number == 1:
            continue
        for member in base:
            if (common := gcd(number, member)) > 1:
                base.remove(member)
                pending += {common, _without(member, common)[0], _without(number, common)[0]}
                break
        else:
            base.append(number)
    return base


def coefficients(form: Form, base: Sequence[int]) -> list[int]:
    """The form rewritten over the base: one coefficient per member, still over `form.divisor`."""
    return [
        sum(c * _without(r, member)[1] for r, c in form.terms.items() if r % member == 0)
        for member in base
    ]


def is_zero(form: Form) -> bool:
    """Whether the form is exactly 0."""
    return not form.terms or not any(coefficients(form, coprime_base(form.terms)))


def same_quotient(a: Form, b: Form, c: Form, d: Form) -> bool:
    """Whether a/b = c/d: when (a, b) = λ(c, d) or (a, c) = λ(b, d) for a rational λ.

    That no other tie exists rests on Schanuel's conjecture. Were it false, a comparison would
    end at the precision limit, never in a wrong answer.
    """
    if not combine([(1, a), (-1, c)]).terms and not combine([(1, b), (-1, d)]).terms:
        return True
    forms = (a, b, c, d)
    base = coprime_base(r for form in forms for r in form.terms)
    scale = lcm(*[form.divisor for form in forms])
    p, q, r, s = ([x * (scale // f.divisor) for x in coefficients(f, base)] for f in forms)
    return _parallel(p + q, r + s) or _parallel(p + r, q + s)


def rational_power(form: Form) -> Fraction | None:
    """2 to the power of the form, if that is rational. Mind perfect powers: 4^½ is."""
    base = coprime_base(form.terms)
    powers = []
    for member, coefficient in zip(base, coefficients(form, base), strict=True):
        power = Fraction(coefficient, form.divisor)
        root = _whole_root(member, power.denominator)
        if root is None:
            return None
        powers.append((root, power.numerator))
    product = Fraction(1)
    for root, whole_power in powers:
        product *= Fraction(root) ** whole_power
    return product


def bounds(form: Form, digits: int) -> Bounds:
    """Two fractions around the form, from logarithms that are right to `digits` places."""
    middle = sum(c * _log2(r, digits) for r, c in form.terms.items()) // form.divisor
    slack = 2 * sum(map(abs, form.terms.values())) // form.divisor + 2
    return Fraction(middle - slack, 10**digits), Fraction(middle + slack, 10**digits)


@lru_cache(maxsize=4096)
def _log2(number: int, digits: int) -> int:
    """log₂(number) · 10^digits, to within 2."""
    context = Context(prec=digits + 12)
    dropped = max(0, number.bit_length() - 4 * context.prec)
    log = context.divide(context.ln(Decimal(number >> dropped)), ln2(context.prec))
    return int(context.scaleb(context.add(log, dropped), digits))


@lru_cache(maxsize=16)
def ln2(digits: int) -> Decimal:
    """The natural logarithm of 2."""
    return Context(prec=digits).ln(Decimal(2))


def _without(number: int, factor: int) -> tuple[int, int]:
    """The number with the factor divided out, and how many times it went."""
    times = 0
    while number % factor == 0:
        number //= factor
        times += 1
    return number, times


def _parallel(u: Sequence[int], v: Sequence[int]) -> bool:
    """Whether u is a multiple of v, which is not all 0."""
    pivot = next(i for i, y in enumerate(v) if y)
    return all(x * v[pivot] == y * u[pivot] for x, y in zip(u, v, strict=True))


def _whole_root(number: int, degree: int) -> int | None:
    """The integer whose `degree`-th power is the number, if there is one."""
    if degree >= number.bit_length():
        return None
    root = 1 << -(-number.bit_length() // degree)
    while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = lower
    return root if root**degree == number else None
