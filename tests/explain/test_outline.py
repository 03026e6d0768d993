"""What every drawing of a tree shares: folded leaves, short cuts and costs. And the rules."""

import re
from fractions import Fraction

import pytest

from refimpl import fit, load_model, save_model, to_dot, to_html, to_rules, to_svg, to_text
from tests.explain.models import clinic, loans, temperatures, toy
from tests.tables import table


def tree_html(model):
    return to_html(model).partition("<main>")[0]


@pytest.mark.parametrize("draw", [to_text, to_svg, to_dot, tree_html])
def test_an_empty_leaf_is_folded_unless_it_changes_a_label(draw):
    rows = ["pA", "pA", "pA", "qB", "qB"]
    alike = draw(fit("cost-sensitive", table("n", rows)))
    assert "no rows" not in alike
    assert "Not shown: 1 empty leaf" in alike
    dear = [{"actual": "B", "predicted": "A", "cost": 9}]
    other = draw(fit("cost-sensitive", table("n", rows), misclassification=dear))
    assert "no rows" in other
    assert "Not shown" not in other


def test_empty_leaves_on_request(run):
    model = loans()
    assert len(to_text(model, empty=True).splitlines()) == len(list(model.tree.walk()))
    assert "no rows" not in run("fit cost-sensitive weather")
    assert "no rows" in run("fit cost-sensitive weather --empty-leaves")


def test_a_leaf_that_a_query_reaches_is_never_folded():
    picture = to_svg(fit("cost-sensitive", table("n", ["pA", "qB"])), query=[None])
    assert re.search("no rows<.*>all of the query<", picture)


def test_a_picture_of_a_query_has_each_leafs_part():
    picture = to_svg(toy("c45"), query={"humidity": "high", "windy": "true"})
    assert re.findall(r">([\d/]+) of the query", picture) == ["2/7", "5/14", "5/14"]
    assert picture.count(' opacity=".4"') == 2


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [
        ("1.234567891234567", "2.7", "1.967"),
        ("1.234567891234567", "1.23457", "1.234569"),
        ("-9.999912345678912", "-9.9999", "-9.99991"),
        ("0.10000000000000001", "0.10000000000000002", "0.100000000000000015"),
    ],
)
def test_a_cut_is_shortened_as_far_as_it_divides_alike(low, high, shown):
    model = fit("cost-sensitive", table("x", [[low, "A"], [high, "B"]]))
    for picture in (to_svg(model), to_dot(model), tree_html(model)):
        assert re.search(r"≤ ([-\d.]+)", picture)[1] == shown
    assert Fraction(re.search(r"≤ (\S+)", to_text(model))[1]) == model.tree.split.cut


def test_a_cut_at_an_end_point_keeps_that_point_below_it(tmp_path):
    model = temperatures(split="binary")
    ends = [end for row in range(90) for end in model.table.values(row)[0][0][:2]]
    cuts = sorted(node.split.cut for node in model.tree.walk() if node.split)
    shown = sorted(map(Fraction, re.findall(r"≤ ([-\d.]+)", to_svg(model))))
    assert max(cut.denominator for cut in shown) <= 10**5
    assert [[e <= cut for e in ends] for cut in shown] == [[e <= cut for e in ends] for cut in cuts]
    save_model(model, tmp_path / "model.json")
    whole = re.findall(r"≤ ([-\d.]+)", to_svg(load_model(tmp_path / "model.json")))
    assert sorted(map(Fraction, whole)) == cuts


def test_each_leaf_has_its_total_cost():
    assert re.findall(r"tests total (\d+)", to_text(clinic())) == ["1", "11", "11", "11", "1"]


def test_rules(run):
    assert run("fit c45 weather --format rules").splitlines() == [
        "if outlook = overcast then yes (4 yes)",
        "if outlook = rainy and windy = false then yes (3 yes)",
        "if outlook = rainy and windy = true then no (2 no)",
        "if outlook = sunny and humidity = high then no (3 no)",
        "if outlook = sunny and humidity = normal then yes (2 yes)",
    ]
    assert len(to_rules(model := loans()).splitlines()) == len(model.tree.leaves())
    assert to_rules(fit("c45", table("x", ["1A"]))) == "always A (1 A)"


def test_long_class_names_hide_no_class():
    labels = [f"主轴轴承{word}磨损需要立即停机更换" for word in ("严重", "轻微", "没有")]
    model = fit("c45", table("x", [[0, label] for label in labels]))
    assert all(f"1 {label}" in to_text(model) for label in labels)
