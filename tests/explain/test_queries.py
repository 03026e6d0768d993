"""Explaining predictions, from the API and from the command line."""

import pytest

from refimpl import explain_query, fit, load_model, save_model
from refimpl.cli.main import main
from tests.explain.models import BIRD, PUMP, clinic, flat, loans, titles, toy
from tests.tables import table


def test_a_path_and_its_cost():
    text = flat(explain_query(clinic(), {"fever": "yes"}))
    assert text.startswith("Query ⇒ sick")
    assert "It reaches leaf 5 (1 sick), of class sick. Its tests cost 11." in text
    assert "0 fever = yes 1 2 crp is missing 11 5 ⇒ sick" in text


def test_neighbours_with_distances_and_weights():
    text = flat(explain_query(toy("case-based"), PUMP))
    assert "heat 0.6019 0.3837 pressure 0.3981 0.2537" in text
    assert "c10 seal 1 0.1481 0.02194 1/10 1/5" in text
    assert "2, against 1 for impeller" in text


def test_the_tie_breaks_of_a_vote():
    assert "c13 (impeller) is just as near" in flat(explain_query(toy("case-based", k=2), PUMP))
    model = fit("case-based", table("x", ["0A", "3B"]), min_cases=9)
    assert "whose neighbour comes first: B." in flat(explain_query(model, [2]))


@pytest.mark.filterwarnings("ignore:took unseen")
def test_a_query_that_stops_above_the_leaves():
    text = flat(explain_query(toy("case-based"), {"noise": "hum"}))
    assert "0 no branch, and stops" in text


def test_the_flow_of_probability():
    text = flat(explain_query(toy("uncertain"), BIRD))
    assert "3 leaves, which give lark the largest probability, 9/14" in text
    assert "weight ≤ 22 5 finch, 0.25 lark 3/8 1/56" in text
    assert "3.5 lark 1/2 1/2 total 1 9/14" in text
    assert "▸ lark 9/14 ≈ 0.6429" in text
    text = flat(explain_query(toy("c45"), {"humidity": "high", "windy": "true"}))
    assert "1 outlook = overcast 4 yes 2/7 0" in text
    assert "▸ no 5/7 ≈ 0.7143" in text


def test_a_missing_value_is_blamed_only_where_it_was_tested():
    text = flat(explain_query(toy("uncertain"), {"wingspan": "26..30", "weight": "16..18"}))
    assert "each branch that it spans: wingspan." in text
    assert "shared out" not in text
    text = flat(explain_query(toy("c45"), {"outlook": "rainy"}))
    assert "0 outlook = rainy 2 several branches" in text
    assert "shared out among the branches: windy." in text


def test_of_many_leaves_the_lighter_are_added_up():
    text = flat(explain_query(model := loans(), {}))
    assert f"{len(model.predict({}).arrivals) - 12} lighter" in text


@pytest.mark.parametrize("method", ["c45", "case-based", "uncertain"])
def test_a_loaded_model_explains_as_the_original_did(method, tmp_path):
    save_model(model := toy(method), tmp_path / "model.json")
    query = model.table.cells(7)[:-1]
    assert explain_query(load_model(tmp_path / "model.json"), query) == explain_query(model, query)


def test_predict_explain(tmp_path, capsys):
    save_model(clinic(), tmp_path / "model.json")
    assert main(["predict", str(tmp_path / "model.json"), "clinic", "--explain"]) == 0
    out = capsys.readouterr().out
    assert out.count("It reaches leaf") == 12
    assert "Query p12 ⇒ sick" in out


@pytest.mark.parametrize(
    ("options", "nodes", "phrase"),
    [
        ("--depth 0", ["0"], "Step 1: the costs"),
        ("--node 2", ["2"], "crp wins"),
        ("--query fever=yes --query crp=3", [], "Query ⇒ healthy"),
        ("--query crp=? --node 1", ["1"], "fever is missing"),
        ("--format html", [], '<section id="node-6"'),
    ],
)
def test_the_command(options, nodes, phrase, capsys):
    assert main(f"explain cost-sensitive clinic {options}".split()) == 0
    out = capsys.readouterr().out
    assert titles(out) == nodes
    assert phrase in out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--node 99", "the nodes are 0 to 6"),
        ("--query fever", "takes NAME=VALUE"),
        ("--query fevre=yes", "did you mean 'fever'?"),
        ("--query crp=high", "'high' is not a number"),
        ("--query crp=1 --query crp=2", "gives 'crp' twice"),
    ],
)
def test_the_command_refuses(options, message, capsys):
    assert main(f"explain cost-sensitive clinic {options}".split()) == 2
    out, err = capsys.readouterr()
    assert not out
    assert message in err
