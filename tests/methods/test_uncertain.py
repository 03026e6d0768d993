"""The uncertain tree's short cuts give what its plain definitions give."""

import random
from fractions import Fraction

import pytest

from refimpl import uncertain
from refimpl.core.information import conditional_entropy, gain, sizes, split_information
from refimpl.core.numerals import write_number
from refimpl.exact import Real
from refimpl.uncertain.segments import pool
from refimpl.uncertain.values import limits
from tests.tables import random_rows, table


def plain_masses(sample, attribute, cuts):
    """Σ weight · P(value in branch), straight from the definition."""
    masses = [[0] * len(sample.counts) for _ in range(len(cuts) + 1)]
    for branch, counts in enumerate(masses):
        low, high = limits(cuts, branch)
        for row in sample.rows:
            for lo, hi, p in row.values[attribute] or ():
                overlap = max(0, min(hi, high) - max(lo, low))
                part = int(low < lo <= high) if lo == hi else Fraction(overlap) / (hi - lo)
                counts[row.label] += row.weight * p * part
    return masses


@pytest.mark.parametrize("split", ["segments", "binary"])
@pytest.mark.parametrize("seed", range(40))
def test_scores_are_those_of_the_exact_masses(seed, split):
    model = uncertain.fit(table(*random_rows(seed, uncertain=True)), split=split, min_mass=1)
    for node in model.tree.walk():
        sample = node.why.rows
        assert tuple(sample.class_masses(sample.rows)) == node.counts
        for score in node.why.scores:
            division = score.division
            known = plain_masses(sample, division.attribute, division.cuts)
            assert list(map(list, division.known)) == known
            for found, measure in (score.gain, gain), (score.split_information, split_information):
                exact = measure(division.branches)
                assert abs(found.approx - exact.approx) <= found.error


@pytest.mark.parametrize("missing", [1, 30])
def test_the_error_bound_holds_where_rounding_moves_shares_most(missing):
    # Each interval's sliver has a share under 10⁻¹², which is rounded to 0 or to 10⁻¹².
    rows = [[(x, x + 1 + Fraction(x + 1, 10**12)), "AB"[x % 2]] for x in range(40)]
    model = uncertain.fit(table("u", rows + [[None, "A"]] * missing), purity=None)
    (score,) = model.tree.why.scores
    exact = split_information(score.division.branches)
    assert 0 < abs(score.split_information.approx - exact.approx) < score.split_information.error


@pytest.mark.parametrize("seed", range(60))
def test_the_screen_finds_the_best_binary_cut(seed):
    kinds, rows = random_rows(seed, uncertain=True)
    model = uncertain.fit(table(kinds, rows), split="binary", min_support=None, purity=None)
    for node in model.tree.walk():
        if node.stop in ("pure", "empty"):
            continue
        found = {score.division.attribute: score.division.cuts for score in node.why.scores}
        for attribute in (i for i, kind in enumerate(kinds) if kind != "n"):
            sample = node.why.rows
            cuts = pool(sample.rows, attribute).cuts()
            sides = {cut: plain_masses(sample, attribute, [cut]) for cut in cuts}
            allowed = [cut for cut in cuts if min(sizes(sides[cut])) >= 2]
            entropies = [conditional_entropy(sides[cut]) for cut in allowed]
            best = [allowed[entropies.index(min(entropies))]] if allowed else None
            assert found.get(attribute) == best


def test_a_side_just_short_of_min_mass_is_not_allowed():
    data = table("u", [[(0, 3), "A"], [(0, 3), "A"], [(3, 10), "B"], [(3, 10), "B"]])
    assert uncertain.fit(data, split="binary", min_mass=2).tree.split.cuts == (3,)
    short = uncertain.fit(data, split="binary", min_mass=2 + Fraction(1, 10**40))
    assert short.tree.stop == "no-candidates"


def test_when_every_cut_ties_the_lowest_that_is_allowed_wins():
    data = table("u", [[(x, x + 3), label] for x in range(20) for label in "AB"])
    root = uncertain.fit(data, split="binary", min_support="49%").tree
    # The mass up to 2 is 2·(2/3 + 1/3); the cuts 2, 3, …, 20 leave as much on both sides.
    assert (root.split.cuts, root.why.choice.winner.equal_cuts) == ((2,), 19)


def long_intervals(labels):
    rng = random.Random(3)
    starts = [Fraction(rng.randrange(10**16), 10**16) for _ in range(32)]
    spans = [(lo, lo + Fraction(rng.randrange(10**16), 10**16)) for lo in starts]
    return table("u", [[span, label] for span in spans for label in labels(rng)])


def test_a_probability_too_long_to_add_up_is_still_exact():
    model = uncertain.fit(long_intervals(lambda rng: rng.choice("ABC")))
    chances = list(model.predict([(0, 2)]).probabilities.values())
    assert all(isinstance(chance, Real) for chance in chances)
    fractions = [chance.fraction() for chance in chances]
    assert sum(fractions) == 1
    assert list(map(write_number, chances)) == list(map(write_number, fractions))
    assert chances[0] == fractions[0]
    assert chances[0] < fractions[0] + Fraction(1, 10**100)


def test_a_tie_between_long_probabilities_goes_to_the_earlier_class():
    prediction = uncertain.fit(long_intervals(lambda rng: "BA")).predict([(0, 2)])
    assert isinstance(prediction.probabilities["A"], Real)
    assert prediction.label == "A"
    assert write_number(prediction.probabilities["B"]) == "1/2"
