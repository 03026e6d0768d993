"""The algebra that proves a tie: sums of products of logarithms and roots, and their quotients.

Logarithms of pairwise coprime integers cannot cancel one another, and neither can their irrational
roots. So two sums, written over one such base, are equal exactly when their coefficients are.
Greatest common divisors find the base, and nothing is ever factored.

The functions from `constant` to `exp2` are a recipe's steps. One that leaves the algebra gives
None, or overflows.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from math import gcd, lcm
from typing import NamedTuple

from refimpl.exact.rationals import Rational, ratio

Factor = tuple[int, Rational]
"""(r, LOG) is log₂ r, for an odd r. Any other (r, e) is r to the power e."""
Sum = dict[tuple[Factor, ...], int]
"""Each product of factors, with its coefficient. The empty product is 1."""
LOG = 0
MAX_TERMS = 2_000
MAX_BITS = 100_000
"""A product of more terms, or a power of more bits, is beyond the algebra."""


class Form(NamedTuple):
    """The number above / below."""

    above: Sum
    below: Sum

    def is_long(self) -> bool:
        """Whether this is so large that a proof is slower than 40 digits."""
        numbers = [*self.below.values(), *[r for part in self for term in part for r, _ in term]]
        return len(numbers) > 50 or max(map(int.bit_length, numbers)) > 256


def constant(number: Rational) -> Form:
    return Form({(): number.numerator} if number else {}, {(): number.denominator})


def total(*forms: Form) -> Form:
    if all(len(below) == 1 and () in below for _, below in forms):
        scale = lcm(*[below[()] for _, below in forms])
        return Form(_add((scale // below[()], above) for above, below in forms), {(): scale})
    return reduce(_over_both, forms)


def product(a: Form, b: Form) -> Form:
    return Form(_times(a.above, b.above), _times(a.below, b.below))


def quotient(a: Form, b: Form) -> Form:
    return Form(_times(a.above, b.below), _times(a.below, b.above))


def log2(form: Form) -> Form | None:
    """log₂ Π rᵉ = Σ e·log₂ r"""
    if len(form.above) != 1 or len(form.below) != 1:
        return None
    powers: list[Factor] = []
    for sign, ((term, c),) in (1, form.above.items()), (-1, form.below.items()):
        powers += [(abs(c), sign), *[(r, sign * e) for r, e in term]]
    if any(e == LOG for _, e in powers):
        return None
    scale = lcm(*[e.denominator for _, e in powers])
    return Form(_add((int(e * scale), _logarithm(r)) for r, e in powers), {(): scale})


def exp2(form: Form) -> Form | None:
    """2 to the power Σ e·log₂ r = Π rᵉ"""
    if list(form.below) != [()] or any(t[1:] or t[0][1] != LOG for t in form.above if t):
        return None
    powers = [(t[0][0] if t else 2, ratio(c, form.below[()])) for t, c in form.above.items()]
    if sum(r.bit_length() * abs(int(e)) for r, e in powers) > MAX_BITS:
        return None
    return Form({tuple(sorted(powers)): 1}, {(): 1})


def difference(a: Form, b: Form) -> Rational | None:
    """a − b if that is rational, and so 0 for a tie. Otherwise None."""
    if a == b:
        return 0
    above, below = _over_both(a, Form(_add([(-1, b.above)]), b.below), limit=MAX_TERMS**2)
    above, below = _over_one_base(above, below) if above else (above, below)
    pivot = next(iter(below))
    if _add([(below[pivot], above), (-above.get(pivot, 0), below)]):
        return None
    return ratio(above.get(pivot, 0), below[pivot])


def coprime_base(numbers: Iterable[int]) -> list[int]:
    """Pairwise coprime integers, of which each of the numbers is a product.

    >>> sorted(coprime_base([12, 18, 35]))
    [2, 3, 35]
    """
    base: list[int] = []
    pending = list(set(numbers))
    while pending:
        number = pending.pop()
        if member := next((each for each in base if gcd(number, each) > 1), None):
            base.remove(member)
            common = gcd(number, member)
            pending += {common, _without(member, common)[0], _without(number, common)[0]}
        elif number > 1:
            base.append(number)
    return base


def _over_one_base(*sums: Sum) -> list[Sum]:
    """The sums rewritten over coprime integers, with each power's exponent between 0 and 1."""
    factors = {*term for each in sums for term in each}
    numbers, degree = {r for r, _ in factors}, lcm(*[e.denominator for _, e in factors])
    base = [_least_root(member, degree) for member in coprime_base(numbers)]
    parts = {r: [(m, _without(r, m)[1]) for m in base if r % m == 0] for r in numbers}

    def rewritten(term: tuple[Factor, ...], c: Rational) -> tuple[Rational, Sum]:
        logs: Sum = {(): 1}
        powers: dict[int, Rational] = {}
        for r, e in term:
            if e == LOG:
                logs = _times(logs, {((m, LOG),): times for m, times in parts[r]})
            else:
                powers |= {m: powers.get(m, 0) + e * times for m, times in parts[r]}
        for m, e in powers.items():
            c *= Fraction(m) ** (e // 1)
        return c, _times(logs, {tuple(sorted((m, e % 1) for m, e in powers.items() if e % 1)): 1})

    each_term = [[rewritten(*item) for item in each.items()] for each in sums]
    scale = lcm(*[c.denominator for terms in each_term for c, _ in terms])
    return [_add((int(c * scale), term) for c, term in terms) for terms in each_term]


def _add(multiples: Iterable[tuple[int, Sum]]) -> Sum:
    total: Sum = {}
    for multiple, terms in multiples:
        for term, c in terms.items():
            total[term] = total.get(term, 0) + multiple * c
    return {term: c for term, c in total.items() if c}


def _times(a: Sum, b: Sum, limit: int = MAX_TERMS) -> Sum:
    for one, other in (a, b), (b, a):
        if len(one) == 1 and () in one:
            return {term: c * one[()] for term, c in other.items()}
    if len(a) * len(b) > limit:
        raise OverflowError
    return _add((c, {tuple(sorted(s + t)): d for t, d in b.items()}) for s, c in a.items())


def _over_both(a: Form, b: Form, limit: int = MAX_TERMS) -> Form:
    """a + b, over the product of their denominators."""
    above = _add([(1, _times(a.above, b.below, limit)), (1, _times(b.above, a.below, limit))])
    return Form(above, _times(a.below, b.below, limit))


def _logarithm(number: int) -> Sum:
    twos = (number & -number).bit_length() - 1
    return {(): twos, ((number >> twos, LOG),): int(number >> twos > 1)}


def _without(number: int, factor: int) -> tuple[int, int]:
    """The number with the factor divided out, and how many times it went."""
    times = 0
    while number % factor == 0:
        number //= factor
        times += 1
    return number, times


def _least_root(number: int, degree: int) -> int:
    """The number with every whole root taken whose order divides `degree`, since 9^½ is 3."""
    for k in range(2, min(degree + 1, number.bit_length())):
        if degree % k == 0:
            root = 1 << -(-number.bit_length() // k)
            while (lower := ((k - 1) * root + number // root ** (k - 1)) // k) < root:  # Newton
                root = lower
            if root**k == number:
                return _least_root(root, degree)
    return number
