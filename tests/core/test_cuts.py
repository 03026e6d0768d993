"""The quick sweep equals the plain definition."""

import random
from fractions import Fraction

import pytest

from refimpl.core.cuts import best_cut, every_cut
from refimpl.core.decisions import choose, smallest
from refimpl.core.rows import Rows
from refimpl.core.shares import shares
from tests.tables import table


@pytest.mark.parametrize("seed", range(150))
def test_the_sweep_finds_the_best_of_every_cut(seed):
    rng = random.Random(seed)
    size, levels = rng.randint(2, 40), [None, *range(rng.randint(1, 12))]
    data = table("x", [[rng.choice(levels), rng.choice("AABC")] for _ in range(size)])
    scale = rng.choice([1, 1, 6, 10**40])
    whole = size if scale == 1 else size // 2
    parts = [(row, rng.randint(1, scale)) for row in range(whole, size)]
    rows = Rows(data, list(range(whole)), parts, scale)
    least = rng.choice([1, 2 * scale])
    far_enough = rng.choice([None, lambda low, high: (low + high) % 3 > 0])

    cuts, best = list(every_cut(rows, 0, least, far_enough)), best_cut(rows, 0, least, far_enough)
    if not cuts:
        assert best is None
    else:
        choice = choose(cuts, smallest("entropy"))
        assert best[:3] == (choice.winner, len(cuts), len(choice.rounds[0].best))


def test_a_tie_after_twenty_thousand_rows_of_drift_goes_to_the_lower_cut():
    rng = random.Random(0)
    half = ["A"] * 50 + rng.choices("AB", k=9_950)
    data = table("x", enumerate(half + half[::-1]))
    best = best_cut(Rows.of(data), 0)
    assert best.equal == 2
    assert best.cut.low < 10_000


def test_shares_are_rounded_and_the_largest_take_the_rest():
    assert shares([1, 2, 0]) == [Fraction(1, 3), Fraction(2, 3), 0]
    long = 10**20
    first, second, third = shares([long + 7, long + 7, 31415926535897932384])
    assert third.denominator <= 10**12
    assert first == second == (1 - third) / 2
