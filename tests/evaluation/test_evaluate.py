"""`evaluate` and `compare`, on tables whose figures can be counted."""

import json
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from refimpl import RefimplError, Table, compare, evaluate, fit, make_table, read_table
from refimpl.cli.main import main
from refimpl.evaluation.folds import stratified_folds
from refimpl.methods import METHODS
from tests.tables import random_rows, table

TRAINING = table("nn", ["pua", "pva", "pua", "qua", "qvb", "qvb"])
"""Its cost-sensitive tree with `COSTS` tests a0, and a1 only where a0 is q."""
TEST = table("nn", ["pua", "pvb", "pub", "qva", "qvb"])
COSTS = {
    "tests": {"a0": {"cost": 2}, "a1": {"cost": 30}},
    "misclassification": [{"actual": "b", "predicted": "a", "cost": 100}],
}


@pytest.mark.parametrize("seed", range(20))
def test_folds_are_even_in_all_and_in_each_class(seed):
    rng = Random(seed)
    labels, count = rng.choices(range(3), [6, 3, 1], k=rng.randint(7, 60)), rng.randint(2, 7)
    folds = stratified_folds(labels, count, seed)
    for wanted in [{0}, {1}, {2}, {0, 1, 2}]:
        sizes = Counter(fold for fold, label in zip(folds, labels, strict=True) if label in wanted)
        assert max(sizes.values(), default=0) - min(sizes[fold] for fold in range(count)) <= 1


def test_a_seed_deals_the_same_folds_everywhere():
    # Random(0) draws 0.84, 0.76, 0.42, 0.26, 0.51, 0.40, so rows are dealt in order 2 1 0 3 5 4.
    assert stratified_folds([0, 0, 0, 1, 1, 1], 3, 0) == [2, 1, 0, 0, 2, 1]
    assert stratified_folds([0, 0, 0, 1, 1, 1], 3, 1) != [2, 1, 0, 0, 2, 1]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("method", METHODS)
def test_leave_one_out_is_fitting_without_each_row(method, seed):
    kinds, rows = random_rows(seed, uncertain=method == "uncertain")
    whole = table(kinds, rows)
    right = 0
    for held, (*query, label) in enumerate(rows):
        rest = Table(whole.schema, rows[:held] + rows[held + 1 :])
        right += fit(method, rest).predict(query).label == label
    assert evaluate(method, whole, folds=len(rows)).accuracy == Fraction(right, len(rows))


def test_costs_and_confusion_on_a_test_table():
    found = evaluate("cost-sensitive", TRAINING, test=TEST, **COSTS)
    assert found.confusion == [[1, 1], [2, 1]]
    assert (found.accuracy, found.nodes, found.leaves) == (Fraction(2, 5), 7, 5)
    assert found.test_cost == Fraction(3 * 2 + 2 * 32, 5)
    assert found.misclassification_cost == Fraction(2 * 100 + 1, 5)
    assert found.total_cost == Fraction(271, 5)


def test_a_class_that_training_lacks_is_a_mistake():
    found = evaluate("c45", TRAINING, test=table("nn", ["pua", "puc"]))
    assert (found.classes, found.confusion[2]) == (("a", "b", "c"), [1, 0, 0])


def test_baselines_are_priced_like_the_tree():
    found = compare(TRAINING, test=TEST, **COSTS).results
    assert found["cost-sensitive"] == evaluate("cost-sensitive", TRAINING, test=TEST, **COSTS)
    assert (found["majority"].total_cost, found["cheapest"].total_cost) == (60, Fraction(2, 5))
    assert (found["knn"].test_cost, found["knn"].distances) == (32, 6)


def test_compare_takes_the_methods_that_apply():
    trees = {"majority", "uncertain-segments", "uncertain-binary"}
    points = {"c45", "cost-sensitive", "case-based", "knn"}
    assert set(compare(read_table("weather")).results) == trees | points
    assert set(compare(read_table("birds")).results) == trees | {
        "binary-midpoints",
        "c45-midpoints",
    }


def test_midpoints_hide_the_widths():
    rows = [[(-1, 1), "narrow"], [(-9, 9), "wide"]] * 12
    found = compare(make_table(rows, names=["x", "y"]), folds=3).results
    assert found["uncertain-binary"].accuracy == 1
    assert found["binary-midpoints"].accuracy == Fraction(1, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "from 2 to the 6 rows"),
        ({"folds": 7}, "from 2 to the 6 rows"),
        ({"seed": -1}, "seed must be"),
        ({"folds": 2, "test": TEST}, "not both"),
        ({"test": table("n", ["pa"])}, "no attribute 'a1'"),
        ({"min_row": 1}, "did you mean 'min_rows'"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(RefimplError, match=message):
        evaluate("c45", TRAINING, **options)


def test_the_commands_give_the_apis_figures(run):
    found = evaluate("case-based", read_table("pumps"), folds=4, seed=2)
    printed = json.loads(run("evaluate case-based pumps --folds 4 --seed 2 --format json"))
    assert (printed["confusion"], printed["accuracy"]) == (found.confusion, found.accuracy)
    compared = run("compare pumps --folds 4 --seed 2 --only case-based --format json")
    assert json.loads(compared)["results"] == [printed]
    assert f"({found.correct} of 16)" in run("evaluate case-based pumps --folds 4 --seed 2")


def test_a_test_file_may_order_its_columns_otherwise(run):
    Path("t.csv").write_text("play,windy,humidity,temperature,outlook\nno,true,high,hot,sunny\n")
    assert "100.0% (1 of 1)" in run("evaluate c45 weather --test t.csv")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert main(["evaluate", "c45", "weather"]) == 0
    assert ("tested 0 of 14 rows" in capsys.readouterr().err) == terminal
