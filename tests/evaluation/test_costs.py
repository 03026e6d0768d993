"""What the commands say of costs, and `ignore` on an attribute that has a price."""

import json
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from refimpl import (
    RefimplError,
    compare,
    cost_sensitive,
    evaluate,
    fit,
    load_model,
    make_table,
    read_params,
    read_table,
)
from refimpl.cli.cost_sensitive import remarks
from refimpl.cli.main import main
from refimpl.methods import set_up
from refimpl.toys import FOLDER
from tests.tables import random_rows, table

CLINIC = read_params(f"{FOLDER}/clinic.toml")
MISTAKES = 'misclassification = [{ actual = "sick", predicted = "healthy", cost = 5 }]\n'


@pytest.fixture
def said(capsys, tmp_path, monkeypatch):
    """Run a command, perhaps with parameters, and give its output and its standard error."""
    monkeypatch.chdir(tmp_path)

    def said(line, params=""):
        Path("p.toml").write_text(params)
        assert main(line.split() + ["--params", "p.toml"] * bool(params)) == 0
        return capsys.readouterr()

    return said


def test_fit_ends_with_the_costs_of_the_tree_and_of_no_tests(said):
    # Six rows pay 1 and six pay 11. Calling all sick is 8 false alarms at 100, over 12 rows.
    assert said("fit cost-sensitive clinic").out.splitlines()[-2:] == [
        "On the training rows, this costs 6 a row: 6 in tests, 0 in mistakes.",
        "Testing nobody and saying sick costs 66.67.",
    ]


def test_a_tree_that_loses_money_says_so(said):
    params = MISTAKES + "[tests]\nfever = { cost = 2 }\ncrp = { cost = 9 }\nscan = { cost = 9 }"
    assert "loses money" in said("fit cost-sensitive clinic", params).out
    pruned = said("fit cost-sensitive clinic --post-prune", params).out
    assert pruned.endswith("0 in tests, 0.6667 in mistakes.\n" + NOBODY)


NOBODY = "Testing nobody and saying sick costs 0.6667.\n"


@pytest.mark.parametrize("params", [MISTAKES, "[tests]\nfever = { cost = 2 }"])
def test_one_kind_of_cost_has_no_summary(said, params):
    assert "Testing nobody" not in "".join(said("fit cost-sensitive clinic", params))


@pytest.mark.parametrize("format", ["json", "svg", "dot", "rules"])
def test_other_formats_stay_whole(said, format):
    out, err = said(f"fit cost-sensitive clinic --format {format}")
    assert "Testing nobody" in err
    assert "Testing nobody" not in out
    assert {"json": json.loads, "svg": ElementTree.fromstring}.get(format, str)(out) is not None


@pytest.mark.parametrize("command", ["fit", "explain", "evaluate", "compare"])
def test_the_line_names_default_prices_and_idle_thresholds(said, command):
    line = f"{command} {'' if command == 'compare' else 'cost-sensitive'} clinic"
    params = "max_test_cost = 50\n[tests]\nfever = { cost = 1 }\nscan = { wait = 2 }"
    first = said(line, params).err.splitlines()[0]
    assert first.endswith(
        "; the default price of 1 for crp, scan; max_test_cost 50 can never hold, as T is at most 2"
    )
    assert not {"default", "never"} & set(said(line).err.split())


@pytest.mark.parametrize(
    ("name", "holds", "never"),
    [("min-support", "1/12", "1/13"), ("max-test-cost", 1.5, 1.51), ("max-cost-ratio", 6, 6.01)],
)
def test_each_threshold_at_its_bound(said, name, holds, never):
    assert "never" not in said(f"fit cost-sensitive clinic --{name} {holds}").err
    assert "can never hold" in said(f"fit cost-sensitive clinic --{name} {never}").err


def test_a_threshold_that_can_never_hold_changes_no_tree():
    named = 0
    for seed in range(150):
        rng, data = Random(seed), table(*random_rows(seed))
        tests = {
            n: {"cost": rng.randint(0, 9), "wait": rng.randint(0, 2)} for n in data.schema.names
        }
        name, top = rng.choice([("min_support", 0.2), ("max_test_cost", 3), ("max_cost_ratio", 9)])
        off = {"tests": tests, "min_support": None}
        params = off | {name: round(rng.uniform(0, top), 2)}
        if list(remarks(params, set_up("cost-sensitive", params, None), data)):
            named += 1
            with_it, without = cost_sensitive.fit(data, **params), cost_sensitive.fit(data, **off)
            assert str(with_it) == str(without)
    assert named > 30


@pytest.mark.parametrize("command", ["fit", "explain", "evaluate", "compare"])
def test_ignoring_is_deleting_the_column_and_its_price(said, command):
    rows = [line.split(",") for line in Path(FOLDER, "clinic.csv").read_text().splitlines()]
    at = rows[0].index("scan")
    Path("less.csv").write_text("\n".join(",".join(row[:at] + row[at + 1 :]) for row in rows))
    costs = Path(FOLDER, "clinic.toml").read_text().partition("scan =")[0]
    start = f"{command} {'' if command == 'compare' else 'cost-sensitive'}"
    assert said(f"{start} clinic --ignore scan").out == said(f"{start} less.csv", costs).out


def test_a_model_forgets_the_price_of_what_it_ignored(run):
    run("fit cost-sensitive clinic --ignore crp --save m.json")
    assert load_model("m.json").predict({"fever": "yes", "scan": "?"}).test_cost == 101


def test_python_ignores_a_priced_column_and_refuses_a_misspelt_one():
    less = read_table("clinic", ignore="crp")
    assert list(fit("cost-sensitive", less, **CLINIC).settings.tests) == ["fever", "scan"]
    for call in (fit, evaluate, lambda _, data, **params: compare(data, **params)):
        with pytest.raises(RefimplError, match="unknown attribute 'crpp'; did you mean 'crp'"):
            call("cost-sensitive", less, tests={"crpp": {"cost": 1}})


def test_an_ignored_pair_may_have_a_price():
    rows = [["x", "y_lo", "y_hi", "class"], [1, 1, 2, "a"], [2, 3, 4, "b"]]
    model = fit("cost-sensitive", make_table(rows, ignore="y"), tests={"y": {"cost": 5}})
    assert model.predict({"x": 2}).test_cost == 1


def test_compare_has_the_post_pruned_tree_when_there_are_costs():
    found = compare(read_table("clinic"), **CLINIC).results["post-pruned"]
    alone = evaluate("cost-sensitive", read_table("clinic"), post_prune=True, **CLINIC)
    assert found == alone._replace(method="post-pruned")


def test_heart_loses_money_unless_it_is_post_pruned(public_data):
    heart = read_table(public_data / "costs/heart.arff")
    mistakes = [
        {"actual": "sick", "predicted": "healthy", "cost": 1000},
        {"actual": "healthy", "predicted": "sick", "cost": 200},
    ]
    costs = read_params(public_data / "costs/heart.toml") | {"misclassification": mistakes}
    order = ["post-pruned", "cheapest", "cost-sensitive"]
    found = compare(heart, only=order, **costs).results
    assert sorted(order, key=lambda name: found[name].total_cost) == order
