"""Which ties are proved, and that nothing else is taken for one."""

import random
from fractions import Fraction

import pytest

from refimpl.exact import compare, log2, proved_equal, real

A, B = [[0, 3], [3, 4]], [[1, 6], [2, 1]]
"""Two splits with the same gain and split information, by way of different logarithms."""
HAIR = Fraction(1, 10**300)


def entropy(counts):
    return -sum(p * log2(p) for p in [Fraction(c, sum(counts)) for c in counts] if p)


def gain(branches):
    n = sum(map(sum, branches))
    left = sum(Fraction(sum(branch), n) * entropy(branch) for branch in branches)
    return entropy([sum(column) for column in zip(*branches, strict=True)]) - left


def gain_ratio(branches):
    return gain(branches) / entropy([sum(branch) for branch in branches])


def objective(g, t, m):
    return (2**g - 1) / ((1 + t) * (1 + m))


def root(number):
    return real(number) ** Fraction(1, 2)


MANY = [[n, n * n % 7] for n in range(1, 300)]
PROVED = {
    "gains": (gain(A), gain(B)),
    "no gain": (max(0, gain([[2, 3], [4, 6]])), gain([[1, 1], [5, 5]])),
    "ratios": (gain_ratio(A), gain_ratio(B)),
    "ratios of many branches": (gain_ratio(MANY), gain_ratio([[6 * b, 6 * a] for a, b in MANY])),
    "a ratio and 1": (gain_ratio([[1, 0, 0], [0, 1, 1]]), 1),
    "ratios in proportion": (log2(9) / log2(25), log2(27) / log2(125)),
    "an average": (gain(A) - Fraction(1, 1000), (gain(A) + gain(B)) / 2 - Fraction(1, 1000)),
    "objectives": (objective(gain(A), 1, 2), objective(gain(B), 2, 1)),
    "objectives of no gain": (objective(gain([[1, 2], [2, 4]]), 1, 2), objective(log2(1), 5, 7)),
    "rational objectives": (objective(log2(9) / 2, 1, 1), objective(log2(1.5), 0, 0)),
    "squares": (gain(A) ** 2 / 3, gain(B) * gain(A) / 3),
    "roots": (root(15) + root(8), root(5) * root(3) + 2 * root(2)),
    "roots in another order": (root(5 * 7) * root(3), root(3 * 7) * root(5)),
    "a root below": (1 / (root(2) - 1), root(2) + 1),
    "a perfect power": (real(3**12) ** Fraction(1, 8), 3 * root(3)),
    "a logarithm of a power": (log2(2 ** gain(A) / 3), gain(B) - log2(3)),
}
UNPROVED = {
    "roots of gains": (root(gain(A)), root(gain(B))),
    "logarithms of gains": (log2(2 * gain(A)), 1 + log2(gain(B))),
    "other bases": (3 ** gain(A), 3 ** gain(B)),
    "zero": (root(gain(A)) ** 2 - gain(B), 0),
    "huge": (root(gain(A)) * 10**400, root(gain(B) * 10**800)),
    "tiny": (root(gain(A)) / 10**400, root(gain(B) / 10**800)),
    "after cancelling": (root(gain(A)) + 10**300 - 10**300, root(gain(B))),
    "201 digits": (root(gain(A)), root(gain(A)) * (1 + Fraction(1, 10**201))),
}


@pytest.mark.parametrize("name", PROVED)
def test_a_proved_tie_is_broken_by_any_difference(name):
    a, b = PROVED[name]
    assert a == b and proved_equal(a, b) and proved_equal(b, a)
    assert b - HAIR < a < b + HAIR


@pytest.mark.parametrize("name", UNPROVED)
def test_an_unproved_tie(name):
    a, b = UNPROVED[name]
    assert a == b and b == a
    assert not proved_equal(a, b)


@pytest.mark.parametrize("scale", [1, 10**400, Fraction(1, 10**400)])
def test_199_digits_are_no_tie(scale):
    a, b = scale * root(gain(A)), scale * root(gain(B)) * (1 + Fraction(1, 10**199))
    assert 0 < a < b and b - a > 0
    assert not proved_equal(a, b)


def test_one_number_written_in_two_ways():
    """Random sums of products of logarithms and roots, with each integer whole or in two parts."""
    rng = random.Random(1)

    def factor():
        m, n = (Fraction(rng.randint(1, 36), rng.randint(1, 9)) for _ in range(2))
        e = Fraction(rng.randint(-7, 7), rng.randint(1, 6))
        if rng.random() < 0.5:
            return log2(m * n), log2(n) + log2(m)
        return real(m * n) ** e, real(n) ** e * 2 ** (e * log2(m))

    for _ in range(150):
        (a, p), (b, q), (c, r), (d, s) = (factor() for _ in range(4))
        one, other = (a + b) * c / (d * d + 1), (r * q + p * r) / (1 + s**2)
        assert proved_equal(one, other)
        assert compare(one, other + Fraction(1, 10**30)) == -1
