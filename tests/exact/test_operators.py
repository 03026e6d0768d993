"""A `Real` behaves as Python's own numbers do."""

import copy
import math
import operator
import pickle
import random
from fractions import Fraction

import pytest

from refimpl.core.errors import LimitExceeded, refusing
from refimpl.core.numerals import short_fraction, show_rounded, write_number
from refimpl.core.rounding import rounded
from refimpl.exact import TooClose, compare, deferred, log2, nearly, proved_equal, ratio, real

H = -sum(p * log2(p) for p in [Fraction(9, 14), Fraction(5, 14)])
G = log2(3) - 1
h, g = 0.940285958670631, 0.5849625007211562


def disguised(number):
    """A rational number whose float is a little off."""
    return number + log2(15) - log2(5) - log2(3)


@pytest.mark.parametrize(
    "formula",
    [
        lambda h, g: -h,
        lambda h, g: +h,
        lambda h, g: 1 - h,
        lambda h, g: sum([h, g]),
        lambda h, g: g / h,
        lambda h, g: h * g,
        lambda h, g: (2**g - 1) * 2,
        lambda h, g: Fraction(1, 3) / h + 0.25 * g,
        lambda h, g: abs(g - h),
        lambda h, g: min(h, g, 1) + max(0, g - h),
        lambda h, g: h**2 + h**-3 + h**40,
        lambda h, g: h ** Fraction(2, 3) + g**0.5,
        lambda h, g: h**g + 10**h + Fraction(1, 3) ** g + 1.5**g,
    ],
)
def test_a_textbook_formula(formula):
    assert float(formula(H, G)) == pytest.approx(formula(h, g), rel=1e-13)


def test_a_float_means_what_it_prints():
    assert H > 0.5
    assert disguised(Fraction(1, 10)) == 0.1
    assert disguised(0.1) + 0.2 == 0.3
    assert compare(0.1, Fraction(1, 10)) == 0
    assert -math.inf < H * 10**400 < math.inf
    assert math.nan != H


def test_a_fraction_as_a_base_is_not_rounded():
    assert proved_equal(Fraction(1, 3) ** log2(4), Fraction(1, 9))


def test_whole_logarithms_stay_exact():
    assert proved_equal(log2(2) / log2(8), Fraction(1, 3))
    assert (2 ** (log2(8) / 2)) ** 2 == 8


@pytest.mark.parametrize(
    "function", [math.floor, math.ceil, math.trunc, int, round, abs, bool, operator.neg]
)
def test_at_and_beside_whole_numbers_and_halves(function):
    for halves in [*range(-6, 7), 10**50 + 1]:
        for nudge in (0, Fraction(1, 10**60), -Fraction(1, 10**60)):
            number = Fraction(halves, 2) + nudge
            assert function(disguised(number)) == function(number)


def test_rounding_to_places():
    assert round(H, 3) == 0.94
    assert [round(disguised(x), 2) for x in (0.125, 0.135, -2.675)] == [0.12, 0.14, -2.68]
    assert round(1000 * H, -2) == 900


def test_powers_of_zero_and_of_negative_numbers():
    zero = disguised(0)
    assert zero**0 == zero**zero == 1
    assert zero**0.5 == 0**H == 0
    assert real(-8) ** Fraction(1, 3) == -2
    assert real(-8) ** Fraction(-2, 3) == Fraction(1, 4)
    assert (-H) ** 101 == -(H**101)


@pytest.mark.parametrize(
    ("formula", "error"),
    [
        (lambda zero: H / zero, ZeroDivisionError),
        (lambda zero: H / 0, ZeroDivisionError),
        (lambda zero: 0 / zero, ZeroDivisionError),
        (lambda zero: zero**-1, ZeroDivisionError),
        (lambda zero: zero**-0.5, ZeroDivisionError),
        (log2, ValueError),
        (lambda zero: log2(0), ValueError),
        (lambda zero: log2(zero - Fraction(1, 10**80)), ValueError),
        (lambda zero: (zero - Fraction(1, 10**80)) ** 0.5, ValueError),
        (lambda zero: (-2) ** H, ValueError),
        (lambda zero: H + math.inf, ValueError),
        (lambda zero: H + "1", TypeError),
        (lambda zero: H.fraction(), ValueError),
    ],
)
def test_what_has_no_value(formula, error):
    with pytest.raises(error):
        formula(disguised(0))


def test_at_a_prompt():
    shown = [H, -H, disguised(0), disguised(1.5), disguised(Fraction(1, 3)), H / 10**400]
    assert repr(shown) == "[≈0.940286, ≈-0.940286, 0, 1.5, ≈0.333333, ≈9.40286e-401]"
    assert repr([H * 10**400, 1 + H / 10**30]) == "[≈9.40286e+399, ≈1]"
    assert f"{H} {H:.3f} {H:7.1%}" == "≈0.940286 0.940   94.0%"


def test_ratio_takes_any_numbers():
    assert ratio(H, 2) == H / 2 and ratio(1, H) == 1 / H and ratio(G, H) == G / H
    assert ratio(1, 0.3) == Fraction(10, 3)


def test_whatever_a_formula_returns_can_be_written():
    assert [write_number(x) for x in (0.1, disguised(0.1), 0.0)] == ["1/10", "1/10", "0"]
    assert short_fraction(0.1) == rounded(0.1) == Fraction(1, 10)
    assert [show_rounded(x) for x in (H * 10**400, H / 10**400)] == ["9.403e+399", "9.403e-401"]


def test_a_long_sum():
    total = sum(log2(Fraction(n + 1, n)) for n in range(1, 10_001))
    assert proved_equal(total, log2(10_001))
    assert total < log2(10_001) + Fraction(1, 10**30)
    assert pickle.loads(pickle.dumps(total)) == total


def test_deep_and_shared_recipes():
    deep = doubled = H
    for _ in range(3_000):
        deep = 1 - deep
    for _ in range(200):
        doubled = doubled + doubled
    assert proved_equal(deep, H)
    assert proved_equal(doubled, 2**200 * H)


def test_copies():
    for number in (H / G, H**0.5, deferred(1.58, 0.01, log2, 3)):
        for _ in ("before the exact value is known", "and after"):
            assert pickle.loads(pickle.dumps(number)) == copy.deepcopy(number) == number


def test_a_deferred_number_is_worked_out_once_and_only_if_needed():
    calls = []
    x = deferred(1.585, 0.001, lambda n: calls.append(n) or log2(n), 3)
    assert 1 < x < 2 and (2**x - 1) / x > 1 and log2(x) > 0 and round(x, 1) == 1.6
    assert calls == []
    assert proved_equal(2 * x, log2(9)) and x < 1.585 and float(x) == math.log2(3)
    assert calls == [3]


def test_a_deferred_fraction_of_any_length():
    long = Fraction(7**60_000 + 1, 3 * 7**60_000)

    def later(number):
        return deferred(1 / 3, 1e-9, Fraction, number)

    assert proved_equal(later(long), later(long))
    assert 0.3333333333 < later(Fraction(1, 3)) < later(long)
    assert later(long).fraction() == long
    assert rounded(later(long)) == Fraction(1, 3)
    assert abs(nearly(later(long)) - Fraction(1, 3)) < Fraction(1, 10**34)


def test_rounding_is_that_of_the_exact_value():
    rng = random.Random(1)
    for _ in range(50):
        number = Fraction(rng.getrandbits(100), rng.getrandbits(100))
        assert rounded(disguised(number)) == rounded(number)
    middle = (Fraction(1, 10**12) + Fraction(1, 10**12 - 1)) / 2
    around = [middle + Fraction(side, 10**3000) for side in (-1, 0, 1)]
    assert [1 / rounded(disguised(x)) for x in around] == [10**12, 10**12 - 1, 10**12 - 1]
    assert rounded(deferred(0.0, 1e-9, log2, 1)) == 0


def test_refusals():
    with pytest.raises(TooClose):
        compare(log2(1 + Fraction(1, 10**3000)), 0)
    with pytest.raises(LimitExceeded, match="2,560 digits"), refusing():
        compare(2 ** (10**400 * H), 2 ** (10**400 * G))

    @refusing()
    def greedy():
        raise MemoryError

    for _ in range(2):
        with pytest.raises(LimitExceeded, match="memory"):
            greedy()
