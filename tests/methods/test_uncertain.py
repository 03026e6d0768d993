"""The uncertain tree's own traps. Its stand-ins are held to the plain steps next door."""

import random
from fractions import Fraction

import pytest

from refimpl import RefimplError, load_model, save_model, uncertain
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


def test_a_user_s_step_may_divide_masses_that_are_too_long_to_be_fractions():
    def shares(known):
        return [mass / sum(known) for mass in known]

    data = long_intervals(lambda rng: rng.choice("AB"))
    data = table("u", [*map(data.cells, range(len(data))), [None, "A"]])
    root = uncertain.fit(data, reading=shares).tree
    assert root.shares == shares([sum(masses) for masses in root.why.choice.winner.known])


def test_another_density_holds_for_masses_rows_and_queries_and_below_a_cut():
    rows = [[(0, 1), "A"], [(1, 2), "B"], [(2, 4), "A"], [(0, 4), "B"]]
    reading = "uncertain-triangular"
    model = uncertain.fit(table("u", rows), split="binary", min_mass=1, reading=reading)
    eighths = [Fraction(n, 8) for n in (1, 3, 4)]  # of 0..4, in (0, 1], (1, 2] and (2, 4]
    leaves = model.tree.leaves()
    assert [leaf.counts for leaf in leaves] == [
        (1, eighths[0]),
        (0, 1 + eighths[1]),
        (1, eighths[2]),
    ]
    assert [leaf.why.rows[-1].weight for leaf in leaves] == eighths
    assert [arrival.weight for arrival in model.predict([(0, 4)]).arrivals] == eighths


def test_a_cumulative_that_falls_is_refused():
    def cumulative(x, lo, hi):
        return (hi - x) / (hi - lo)

    with pytest.raises(RefimplError, match="never falls"):
        uncertain.fit(table("u", [[(0, 4), "A"], [(1, 2), "B"]]), reading=cumulative)
