"""`explain` states the figures, the tie-breaks and the pruning that made the tree."""

from fractions import Fraction

import pytest

from refimpl import RefimplError, explain, fit, load_model, save_model
from refimpl.core.information import entropy
from refimpl.exact import log2
from refimpl.show.explain import scores_table, what_decided
from refimpl.show.explain.figures import digits_to_part, equals, exact
from refimpl.show.terminal import width
from tests.explain.models import awkward, clinic, flat, raising, titles, toy
from tests.tables import table

TWINS = table("nn", ["ppA", "ppA", "qqB", "qqB", "qqA"])


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (3, "= 3"),
        (Fraction(1, 4), "= 1/4 = 0.25"),
        (Fraction(5, 14), "= 5/14 ≈ 0.3571"),
        (Fraction(1, 10007), "≈ 0.00009993"),
        (Fraction(1999, 1000), "= 1.999"),
        (entropy([1, 1, 2]), "= 3/2 = 1.5"),
        (entropy([5, 9]), "≈ 0.9403"),
        (log2(6) - log2(3), "= 1"),
        (log2(6) - log2(3) - 1, "= 0"),
        (log2(2**60 + 1) - 60, "≈ 1.251e-18"),
    ],
)
def test_a_number_is_exact_where_short(number, shown):
    assert equals(number) == shown


def test_unequal_numbers_never_look_alike():
    third, nearly = Fraction(1, 3), Fraction(3333333333, 10**10)
    assert exact(third, digits_to_part(third, nearly)) == "1/3 ≈ 0.333333333333"
    assert digits_to_part(third, third) == 4


def test_quinlans_figures():
    text = flat(explain(toy("c45"), node=0))
    assert "H ≈ 0.9403" in text
    assert "▸ outlook 0.2467 1.577 0.1564" in text
    assert "windy 0.04813 0.9852 0.04885 gain below average" in text
    assert "largest gain ratio: 0.1564, against 0.1518 for humidity" in text
    assert "L = U(14, 5) ≈ 6.761 as a leaf T ≈ 5.392" in text


def test_the_cost_sensitive_scores_are_marked_as_a_reading():
    text = flat(explain(clinic(), node=0))
    assert "▸ fever 2 0.2296 1/100 = 0.01 50/3 ≈ 16.67 1 0.08539" in text
    assert "lost ones: [reading] g = max(0, 0.9183 − 1 × 0.4591) / 2 ≈ 0.2296" in text
    assert "min_support 2/3 ≈ 0.6667 1/50 = 0.02 no M ≥ max_cost_ratio 1 off" in text


def test_a_pruned_leaf_takes_the_cheapest_class():
    model = clinic(min_support="2/3")
    assert "sick wins with the smallest expected cost: 200/3 ≈ 66.67" in flat(explain(model))
    assert "majority / N ≤ min_support (2/3" in what_decided(model, model.tree)


def test_each_tie_break_is_named():
    model = fit("cost-sensitive", TWINS)
    assert what_decided(model, model.tree).endswith("The tie goes to the earlier attribute: a0.")
    model = fit("cost-sensitive", TWINS, objective="gain", tests={"a0": {"cost": 2}})
    assert "a1 wins the tie with the smallest T: 1/2 = 0.5" in what_decided(model, model.tree)
    assert scores_table(model, model.tree).marked == 1
    cuts = fit("cost-sensitive", table("x", ["1A", "2B", "3A"]))
    assert "2 cuts of a0 tie exactly; the lowest wins" in flat(explain(cuts, node=0))
    assert "A and B tie, and the earlier class" in flat(
        explain(fit("c45", table("x", ["1A", "1B"])))
    )


def test_post_pruning_shows_both_costs():
    text = flat(explain(fit("cost-sensitive", TWINS, post_prune=True)))
    assert "cost as a split 3 8 yes So the split gives way to a leaf" in text


def test_collapsing():
    model = fit("c45", table("n", ["pA", "pA", "qA", "qA", "qB"]))
    assert "errors − 0.001 1 0.999 yes So the split gives way" in flat(explain(model))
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
    assert "S12 drops those at 0: site." in text
    assert "▸ 1 age 3 14 of 16 7/8 = 0.875 no worse: drop it 2 heat 2 11 of 16" in text
    assert "S1 is turned off" in explain(toy("case-based", select_features=False))


def test_segments_and_cardinalities():
    assert "(24, 28] 2 3/2 = 1.5 7/2 = 3.5" in flat(explain(toy("uncertain"), node=0))
    assert "▸ (24, 28] 2 3/2 = 1.5 7/2 = 3.5 0.5066" in flat(
        explain(toy("uncertain", split="binary"))
    )


def test_a_long_table_is_whole_only_for_its_own_node():
    rows = [[(f"{i}.5", f"{i + 2}.5"), "AB"[i >= 50]] for i in range(100)]
    model = fit("uncertain", table("u", rows), split="binary")
    middle = "(30.5, 31.5] 1 0 1"
    assert middle in flat(explain(model, node=0))
    assert middle not in flat(explain(model))
    assert "⋮ ▸ (49.5, 50.5] 1 0 1 ⋮" in flat(explain(model))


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
