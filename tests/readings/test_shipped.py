"""The named readings."""

from pathlib import Path

import pytest

from refimpl import (
    c45,
    cost_sensitive,
    explain,
    explain_query,
    load_model,
    read_table,
    save_model,
    solve,
)
from refimpl.conformance.cases import rules
from refimpl.core.steps import PLAIN
from refimpl.readings import load, names, shipped
from tests.readings.models import answer, fitted, golden
from tests.tables import table, tree_of


def telling(name):
    """The golden requests that a reading answers otherwise."""
    requests = [case.request for case in golden(shipped(name).methods[0])]
    return (each for each in requests if solve(each, reading=name) != solve(each))


@pytest.mark.parametrize("name", names())
def test_it_fits_explains_and_is_saved(name, tmp_path):
    reading = shipped(name)
    assert reading.rule in rules() and reading.about
    for seed in range(12):
        model = fitted(reading.methods[0], seed, name)
        assert all(map(model.steps.formula, reading.steps))
        assert explain(model) and explain_query(model, model.table.cells(0)[:-1])
        save_model(model, tmp_path / "model.json")
        loaded = load_model(tmp_path / "model.json")
        assert loaded.steps.readings == [reading]
        assert answer(loaded, model.table) == answer(model)
        assert answer(fitted(reading.methods[0], seed, [name, PLAIN])) == answer(model)


@pytest.mark.parametrize("name", names())
def test_a_golden_case_tells_it_from_the_default_and_a_copy_agrees(name, tmp_path):
    """As a user's file it is guarded, so its results are of the kinds that its steps need."""
    request = next(telling(name))
    (tmp_path / "mine.py").write_bytes(shipped(name).source)
    mine = load(tmp_path / "mine.py")
    assert solve(request, reading=mine) == solve(request, reading=name)
    for seed in range(6):
        method = shipped(name).methods[0]
        assert answer(fitted(method, seed, mine)) == answer(fitted(method, seed, name))


def test_a_free_and_faultless_test_wins_under_the_quotient():
    rows = table("nn", ["apA", "apA", "bqB", "aqB"])

    model = cost_sensitive.fit(rows, reading="cost-sensitive-quotient", tests={"a1": {"cost": 0}})
    best = model.tree.why.choice.winner
    assert (best.split.attribute, best.test_cost + best.cost_ratio) == (1, 0)
    assert best.objective == 10**9 * best.average_gain


@pytest.mark.parametrize(("method", "toy"), [("cost-sensitive", "clinic"), ("uncertain", "birds")])
def test_suite_1_gives_the_tree_that_the_first_release_saved(run, method, toy):
    saved = load_model(Path(__file__).parents[1] / "saved" / "version-1" / f"{method}.json")
    for options, same in [(f"--reading {method}-suite-1", True), ("", False)]:
        run(f"fit {method} {toy} --save model.json {options}")
        assert (tree_of(load_model("model.json")) == tree_of(saved)) is same


def gains(model):
    names = model.schema.names
    return {names[s.split.attribute]: round(s.gain, 3) for s in model.tree.why.scores}


def test_id3_gives_quinlan_s_gains():
    model = c45.fit(read_table("weather"), reading="id3")
    assert gains(model) == {
        "outlook": 0.247,
        "temperature": 0.029,
        "humidity": 0.152,
        "windy": 0.048,
    }


@pytest.mark.parametrize(
    ("version", "expected"),
    [("2", {"纹理": 0.381}), ("3", {"密度": 0.262, "含糖率": 0.349}), ("2a", {"纹理": 0.424})],
)
def test_id3_gives_the_textbook_s_gains(public_data, version, expected):
    path = public_data / f"textbook/watermelon-{version}.csv"
    model = c45.fit(read_table(path, ignore="编号", missing="-"), reading="id3")
    assert gains(model).items() >= expected.items()
    assert model.schema.names[model.tree.split.attribute] == "纹理"
