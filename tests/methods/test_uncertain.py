"""The uncertain tree's own traps. Its stand-ins are held to the plain steps next door."""

import random
from fractions import Fraction

import pytest

from refimpl import load_model, save_model, uncertain
from refimpl.core.numerals import write_number
from refimpl.uncertain.leaves import kept
from tests.tables import table


def test_a_side_just_short_of_min_mass_is_not_allowed():
    data = table("u", [[(0, 3), "A"], [(0, 3), "A"], [(3, 10), "B"], [(3, 10), "B"]])
    assert uncertain.fit(data, split="binary", min_mass=2).tree.split.cuts == (3,)
    short = uncertain.fit(data, split="binary", min_mass=2 + Fraction(1, 10**40))
    assert short.tree.stop == "no-candidates"


def test_when_every_cut_ties_the_lowest_that_is_allowed_wins():
    data = table("u", [[(x, x + 3), label] for x in range(20) for label in "AB"])
    root = uncertain.fit(data, split="binary", min_support="98%").tree
    # The mass up to 2 is 2·(2/3 + 1/3); the cuts 2, 3, …, 20 leave as much on both sides.
    assert (root.split.cuts, root.why.choice.winner.equal_cuts) == ((2,), 19)


def test_the_record_is_in_the_attribute_s_own_units():
    data = table("u", [[("1", "1.25"), "A"], [("1.25", "1.5"), "B"], [("1.5", "2"), "A"]])
    root = uncertain.fit(data).tree
    (score,) = root.why.scores
    assert score.split.cuts == (Fraction(5, 4), Fraction(3, 2))
    assert score.known == [[1, 0], [0, 1], [1, 0]]
    assert [(row.number, row.weight) for row in root.children[1].why.rows] == [(1, 1)]


def long_intervals(labels, size=32):
    rng = random.Random(3)
    starts = [Fraction(rng.randrange(10**16), 10**16) for _ in range(size)]
    spans = [(lo, lo + Fraction(rng.randrange(10**16), 10**16)) for lo in starts]
    return table("u", [[span, label] for span in spans for label in labels(rng)])


def test_a_tie_between_long_probabilities_goes_to_the_earlier_class():
    prediction = uncertain.fit(long_intervals(lambda rng: "BA"), merge=None).predict([(0, 2)])
    assert prediction.label == "A"
    assert write_number(prediction.probabilities["B"]) == "1/2"


@pytest.mark.parametrize("split", ["segments", "binary"])
def test_long_decimals_make_a_small_file_that_predicts_as_the_model_did(split, tmp_path):
    model = uncertain.fit(long_intervals(lambda rng: rng.choice("ABC"), 300), split=split)
    save_model(model, path := tmp_path / "model.json")
    assert path.stat().st_size < 500 * len(list(model.tree.walk())) + 1000
    for query in [("0.3", "0.9")], [None]:
        assert load_model(path).predict(query)[:2] == model.predict(query)[:2]


@pytest.mark.parametrize("power", [-400, -31, 0, 5])
def test_a_kept_mass_is_short_and_close_however_small(power):
    mass = Fraction(3**200 + 1, 2**316) * Fraction(10) ** power
    assert abs(kept(mass) / mass - 1) < Fraction(1, 10**30)
    assert min(kept(mass).as_integer_ratio()) <= 10**30


def test_a_label_follows_the_exact_masses_where_the_kept_ones_tie():
    sliver = Fraction(1, 10**90)
    rows = [[(0, 1), "A"], [(0, 1), "B"], [(1 - sliver, 2), "B"], [(1, 2), "A"]]
    leaf = uncertain.fit(table("u", rows), reading={"segment_cuts": lambda cells: [1]}).tree
    assert (leaf.children[0].counts, leaf.children[0].label) == ((1, 1), 1)
