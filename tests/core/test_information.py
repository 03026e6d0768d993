"""Comparisons give the answer of real arithmetic, also where floats do not."""

import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from refimpl.core import information
from refimpl.core.errors import LimitExceeded, refusing
from refimpl.core.information import entropy, gain
from refimpl.core.numerals import short_fraction, write_number
from refimpl.core.rounding import rounded
from refimpl.exact import compare, log2


def gain_ratio(branches):
    return information.gain_ratio(gain(branches), information.split_information(branches))


@pytest.mark.parametrize(
    ("score", "a", "b", "sign"),
    [
        (gain, [[0, 2], [1, 1], [3, 2]], [[1, 4], [3, 1]], 0),
        (gain, [[0, 3], [3, 4]], [[1, 6], [2, 1]], 0),
        (gain_ratio, [[0, 3], [3, 4]], [[1, 6], [2, 1]], 0),
        (gain_ratio, [[0, 1], [3, 0], [4, 6]], [[1, 5], [2, 2], [4, 0]], -1),
        (gain_ratio, [[0, 1], [3, 8], [11, 11]], [[2, 9], [5, 4], [7, 7]], -1),
        (gain, [[5, 2], [6, 6], [15, 26]], [[7, 16], [8, 10], [11, 8]], -1),
        (gain_ratio, [[1, 17], [7, 13], [13, 9]], [[0, 12], [7, 6], [14, 21]], -1),
    ],
)
def test_cases_that_floats_get_wrong(score, a, b, sign):
    assert compare(score(a), score(b)) == sign
    assert compare(score(b), score(a)) == -sign


def test_proportional_branches_gain_exactly_nothing():
    assert gain_ratio([[2, 3], [4, 6]]) == 0
    assert not gain_ratio([[2, 3], [4, 6]]) > 0
    assert float(gain([[2, 3], [4, 6]])) == 0


def test_gain_ratios_tie_although_their_gains_differ():
    two, three = [[1, 0, 0], [0, 1, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert gain(two) < gain(three)
    assert gain_ratio(two) == gain_ratio(three) == 1


@pytest.mark.parametrize("n", [10**9, 10**30, 10**200])
def test_differences_far_below_a_float(n):
    assert entropy([n, n + 1]) < entropy([n + 1, n + 2]) < 1
    assert 0 < gain_ratio([[n + 1, n + 2], [n, n]]) < gain_ratio([[n, n + 1], [n, n]])


def test_past_the_precision_limit_is_a_refusal():
    with pytest.raises(LimitExceeded, match="2,560 digits"), refusing():
        compare(log2(Fraction(10**3000 + 1, 10**3000)), 0)


def test_powers_of_two():
    assert (2 ** (log2(4) / 2) - 1) / 1 == (2 ** log2(3) - 1) / 2 == 1
    assert (2 ** (log2(9) / 2) - 1) / 4 == (2 ** log2(Fraction(3, 2)) - 1) / 1
    assert (2 ** log2(1) - 1) / 3 == (2 ** log2(1) - 1) / 7 == 0
    g = gain([[1, 2], [3, 1]])
    assert (2**g - 1) / 3 == (2 ** gain([[3, 1], [1, 2]]) - 1) / 3
    assert (2**g - 1) / 3 > (2**g - 1) / (3 + Fraction(1, 10**60))


def test_factors_outside_the_range_of_a_float():
    h = entropy([1, 2])
    assert 10**400 * h > 10**399 * h > h > h / 10**400 > h / 10**401 > 0
    assert 10**400 * log2(1) == 0
    assert (2**h - 1) / 10**400 > (2**h - 1) / 10**401 > 0


def test_comparisons_agree_with_sixty_digits():
    def precise_entropy(counts):
        return -sum(Decimal(c) / sum(counts) * (Decimal(c) / sum(counts)).ln() for c in counts if c)

    def precise_ratio(branches):
        sizes = [sum(branch) for branch in branches]
        left = sum(sum(branch) * precise_entropy(branch) for branch in branches) / sum(sizes)
        before = precise_entropy([sum(column) for column in zip(*branches, strict=True)])
        return (before - left) / precise_entropy(sizes)

    rng = random.Random(1)
    splits = [
        [[rng.randint(0, 3), rng.randint(1, 3)] for _ in range(rng.randint(2, 3))]
        for _ in range(60)
    ]
    with localcontext(prec=60):
        scored = [(gain_ratio(split), precise_ratio(split)) for split in splits]
        for a, x in scored:
            for b, y in scored:
                assert compare(a, b) == (0 if abs(x - y) < Decimal("1e-50") else (x - y).compare(0))


def test_a_rational_score_is_written_as_a_fraction():
    assert write_number(entropy([2, 1, 1])) == "3/2"
    assert write_number(gain([[2, 3], [4, 6]])) == "0"
    assert write_number(entropy([9, 5])) == "0.94028595867063104"
    assert short_fraction(entropy([2, 1, 1])) == Fraction(3, 2)
    assert short_fraction(entropy([9, 5])) is None


def test_rounding_keeps_a_short_weight():
    ratio = gain_ratio([[1, 2], [3, 1]])
    assert rounded(ratio / sum([ratio] * 3)) == Fraction(1, 3)
