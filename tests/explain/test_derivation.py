"""`explain` states the figures, the tie-breaks and the pruning that made the tree."""

from fractions import Fraction

import pytest

from refimpl import RefimplError, explain, fit, load_model, save_model
from refimpl.core.information import entropy
from refimpl.exact import log2
from refimpl.show.explain.figures import apart, exact
from refimpl.show.terminal import width
from tests.explain.models import (
    awkward,
    clinic,
    flat,
    raising,
    scores_table,
    titles,
    toy,
    what_decided,
)
from tests.tables import table

TWINS = table("nn", ["ppA", "ppA", "qqB", "qqB", "qqA"])


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (3, "3"),
        (Fraction(1, 4), "1/4 = 0.25"),
        (Fraction(5, 14), "5/14 ≈ 0.3571"),
        (Fraction(1, 10007), "0.00009993"),
        (Fraction(1999, 1000), "1.999"),
        (entropy([1, 1, 2]), "3/2 = 1.5"),
        (entropy([5, 9]), "0.9403"),
        (log2(6) - log2(3), "1"),
        (log2(6) - log2(3) - 1, "0"),
        (log2(2**60 + 1) - 60, "1.251e-18"),
    ],
)
def test_a_number_is_exact_where_short(number, shown):
    assert exact(number) == shown


def test_unequal_numbers_never_look_alike():
    third, nearly = Fraction(1, 3), Fraction(3333333333, 10**10)
    assert apart(third, nearly) == ("1/3 ≈ 0.333333333333", "0.3333333333")
    assert apart(third, third) == ("1/3 ≈ 0.3333",) * 2


def test_quinlans_figures():
    text = flat(explain(toy("c45"), node=0))
    assert "0.9403 H = −Σ p·log₂ p" in text
    assert "▸ outlook 0.1564 0.2467 1.577 0.6935" in text
    assert "windy 0.04885 0.04813 0.9852 0.8922 low gain" in text
    assert "largest gain ratio: 0.1564, against 0.1518 for humidity" in text
    assert "L ≈ 6.761 as a leaf, T ≈ 5.392" in text


def test_c45s_columns_add_up():
    rows = [[i, None if i % 5 == 0 else "pq"[i > 9], "AB"[i > 8 and i % 7 > 0]] for i in range(30)]
    model = fit("c45", table("xn", rows))
    header, rows, _, key = scores_table(model, model.tree)
    for row in rows:
        at = {c: float(cell.split()[-1]) for c, cell in zip(header[1:8], row[1:8], strict=True)}
        gain = at["K/W"] * (at["H"] - at["entropy left"]) - at["penalty"]
        assert at["gain"] == pytest.approx(gain, abs=2e-4)
        assert at["gain ratio"] == pytest.approx(gain / at["split info"], abs=3e-4)
        assert at["penalty"] > 0 or at["K/W"] < 1
    assert "K/W: " in key


def test_the_cost_sensitive_scores():
    text = flat(explain(clinic(), depth=0))
    assert "▸ fever 0.08539 0.2296 1/100 = 0.01 1 50/3 ≈ 16.67 2" in text
    assert "scan has a larger g, but also a larger T." in text
    assert "(1 + M)) [reading]" in text
    assert "0.2296 g = max(0, H − β × entropy left) / k" in text
    assert "support 2/3 ≈ 0.6667 ≤ 1/50 = 0.02 no cost-ratio 1 off" in text


def test_a_correction_beyond_the_floats(run):
    assert "β is 1e+309" in run("explain cost-sensitive weather --correction 1e309")


def test_an_empty_blank_branch_takes_the_cheapest_class():
    text = flat(explain(clinic(), node=6))
    assert "blank branch, it takes its parent's cheapest class" in text
    assert "▸ sick 200/3 ≈ 66.67 4" in text


def test_a_leaf_that_min_mass_stopped_says_so():
    model = toy("uncertain", split="binary", min_mass=6)
    assert "no cut leaves min_mass on each side" in str(model)
    assert "It is a leaf: no cut leaves min_mass" in explain(model)
    assert "min_mass" not in str(toy("uncertain"))


def test_a_pruned_leaf_takes_the_cheapest_class():
    model = clinic(min_support="2/3")
    assert "sick wins with the smallest expected cost: 200/3 ≈ 66.67" in flat(explain(model))
    assert "too little support. What holds: support (2/3" in what_decided(model, model.tree)


def test_each_tie_break_is_named():
    model = fit("cost-sensitive", TWINS)
    assert what_decided(model, model.tree).endswith("The tie goes to the earlier attribute: a0.")
    model = fit("cost-sensitive", TWINS, objective="gain", tests={"a0": {"cost": 2}})
    assert "a1 wins the tie with the smallest T: 1/2 = 0.5" in what_decided(model, model.tree)
    assert scores_table(model, model.tree).marked == 1
    cuts = fit("cost-sensitive", table("x", ["1A", "2B", "3A"]))
    assert "a0 ≤ 1.5 is the best of 2 possible cuts, and the first of 2" in flat(
        explain(cuts, node=0)
    )
    assert "A and B tie, and the earlier class" in flat(
        explain(fit("c45", table("x", ["1A", "1B"])))
    )


def test_post_pruning_shows_both_costs():
    text = flat(explain(fit("cost-sensitive", TWINS, post_prune=True)))
    assert "total-cost 3 ≤ 8 yes" in text
    assert "So the split gives way to a leaf" in text


def test_collapsing():
    model = fit("c45", table("n", ["pA", "pA", "qA", "qA", "qB"]))
    assert "What holds: collapsed (1 ≥ 0.999" in flat(explain(model))
    assert titles(explain(model)) == ["0", "0.1", "0.2"]


def test_raising_tells_what_stood_there_before():
    model = raising()
    text = flat(explain(model))
    assert "before pruning: 0 a1?" in text
    assert "node 0.1, is raised in its place with all the rows. It now splits on a0" in text
    assert "Its rows: 1 A and 4 B. It is node 0.3, raised" in text
    assert "a0 and a2 tie exactly" in flat(explain(model, node="0.1"))
    assert "a0 and a2 tie exactly" in what_decided(model, model.tree)


def test_the_rounds_of_s1():
    text = flat(explain(toy("case-based")))
    assert "S12 drops those whose ratio is not above 0: site." in text
    assert "▸ without age 3 7/8 = 0.875 age goes without heat 2 11/16 = 0.6875 heat stays" in text
    assert "S1 is turned off" in explain(toy("case-based", select_features=False))


def test_segments_their_leaders_and_merging():
    text = flat(explain(toy("uncertain"), depth=0))
    assert "(24, 28] finch 2/5 = 0.4 7/2 = 3.5 2 3/2 = 1.5" in text
    assert "part = a class's mass / its training rows" in text
    assert "one leader 2 28 support below 1/4 = 0.25 2 28" in text
    assert "≤ 28 finch 1 13/2 = 6.5 5 3/2 = 1.5" in text
    rows = [[x, label] for x, label in enumerate("AAAAABAAAABBBBB")]
    text = flat(explain(fit("uncertain", table("x", rows)), depth=0))
    assert "one leader 4 4.5, 5.5 and 9.5 support below 1/4 = 0.25 3 4.5 and 9.5" in text
    assert "one leader again 2 9.5" in text
    assert "▸ 28 0.5066 [5, 3/2] [0, 7/2]" in flat(explain(toy("uncertain", split="binary")))


def test_a_long_table_is_whole_only_for_its_own_node():
    rows = [[(f"{i}.5", f"{i + 2}.5"), "AB"[i >= 50]] for i in range(100)]
    model = fit("uncertain", table("u", rows), split="binary")
    middle = "(30.5, 31.5] A 1/50 = 0.02 1 1 0"
    assert middle in flat(explain(model, node=0))
    assert middle not in flat(explain(model))
    assert "95 more, together" in explain(fit("uncertain", table("u", rows)))


def test_node_and_depth():
    model = toy("c45")
    assert titles(explain(model)) == list("01234567")
    assert titles(explain(model, depth=1)) == list("0125")
    assert titles(explain(model, node=5)) == ["5"]
    assert titles(explain(model, node="5", depth=1)) == list("567")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"node": 3}, "no node 3; the nodes are 0 to 2"),
        ({"node": "root"}, "the nodes are 0 to 2"),
        ({"node": "0.9"}, "pruning removed 0.1 to 0.4"),
        ({"node": "1.1"}, "pruning removed nothing"),
        ({"depth": -1}, "at least 0"),
    ],
)
def test_refusals(asked, message):
    with pytest.raises(RefimplError, match=message):
        explain(raising(), **asked)


def test_a_loaded_model_has_no_derivation(tmp_path):
    save_model(toy("c45"), tmp_path / "model.json")
    with pytest.raises(RefimplError, match="fit it again"):
        explain(load_model(tmp_path / "model.json"))


def test_the_bundled_sets_fit_a_terminal():
    for model in (clinic(), toy("c45"), toy("case-based"), toy("uncertain")):
        assert max(map(width, explain(model).splitlines())) <= 80


def test_users_text_cannot_drive_the_terminal():
    text = explain(awkward("c45"))
    assert "two\\nlines\\x1b[0m" in text
    assert "\x1b" not in text


def test_the_text_tree_names_only_the_largest_of_many_classes():
    model = fit("c45", table("x", [[0, label] for label in "AABBBBCDEEE"]))
    assert str(model).startswith("→ B   4 B, 3 E, 2 A, 2 in 2 more")
