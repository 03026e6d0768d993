"""Ordinary inputs on which decision trees often go wrong."""

import gc
from fractions import Fraction
from itertools import product

import pytest

from refimpl import RefimplError, RefimplWarning, c45, case_based, cost_sensitive, fit, uncertain
from refimpl.core.errors import LimitExceeded
from refimpl.methods import METHODS
from tests.tables import table

every_method = pytest.mark.parametrize("method", METHODS)
XOR = [["same", a, 7, b, "odd" if a != b else "even"] for a, b in product("01", repeat=2)] * 3


def labels(model, queries):
    return [model.predict(query).label for query in queries]


@every_method
def test_labels_0_and_1_are_classes(method):
    model = fit(method, table("x", [[x, int(x > 4)] for x in range(10)]))
    assert labels(model, [[0], [9]]) == ["0", "1"]


@every_method
def test_a_constant_column_is_never_tested(method):
    model = fit(method, table("xnx", [[1, "same", x, "AB"[x > 4]] for x in range(10)]))
    assert {node.split.attribute for node in model.tree.walk() if node.split} == {2}


@pytest.mark.parametrize("method", ["cost-sensitive", "case-based", "uncertain"])
def test_the_patents_learn_xor_beside_constant_columns(method):
    model = fit(method, table("nnxn", XOR))
    assert labels(model, [row[:-1] for row in XOR]) == [row[-1] for row in XOR]


def test_c45_finds_no_gain_in_xor():
    assert c45.fit(table("nnxn", XOR)).tree.stop == "no-candidates"


@every_method
def test_identical_rows_with_different_labels(method):
    model = fit(method, table("xn", [[1, "p", label] for label in "BABAB"]))
    assert (model.tree.stop, model.predict([1, "p"]).label) == ("no-candidates", "B")


@every_method
def test_values_near_a_millionth(method):
    model = fit(method, table("x", [[f"1.{x}e-6", "AB"[x > 4]] for x in range(10)]))
    assert labels(model, [["1.4e-6"], [1.5e-6]]) == ["A", "B"]


@every_method
def test_an_unseen_value_counts_as_missing(method):
    model = fit(method, table("n", [["p", "B"]] * 4 + [["q", "A"]] * 2))
    with pytest.warns(RefimplWarning, match="unseen values of 'a0' as missing: 'new'"):
        assert labels(model, [["new"], [None], [float("nan")], {}]) == ["B"] * 4


@every_method
def test_a_misspelt_attribute_in_a_query_is_refused(method):
    with pytest.raises(RefimplError, match="unknown attribute 'a00'; did you mean 'a0'"):
        fit(method, table("x", [[1, "A"]])).predict({"a00": 1})


def test_a_query_equal_to_a_case_under_distance_voting():
    data = table("x", [[0, "A"], [1, "B"], [2, "A"]])
    model = case_based.fit(data, vote="distance", min_cases=4)
    assert (model.predict([1]).label, model.predict([1]).neighbours) == ("B", [1, 0, 2])


@every_method
@pytest.mark.parametrize(
    "rows", [[[1, "A"]], [[1, "A"], [2, "A"], [3, None]]], ids=["row", "class"]
)
def test_just_one(method, rows):
    model = fit(method, table("x", rows))
    assert (model.tree.stop, model.predict([9]).label) == ("pure", "A")


def test_a_thousand_alternating_labels():
    data = table("x", [[x, "AB"[x % 2]] for x in range(1000)])
    with pytest.raises(LimitExceeded, match="depth limit of 200"):
        cost_sensitive.fit(data)
    with pytest.raises(LimitExceeded, match="depth limit of 200"):
        uncertain.fit(data, split="binary", min_mass=1)
    assert c45.fit(data).tree.stop == "no-candidates"
    assert len(uncertain.fit(data, merge=None).tree.children) == 1000
    assert case_based.fit(data, k=1).predict([501]).label == "B"


def test_a_numeric_attribute_takes_an_uncertain_query():
    model = uncertain.fit(table("x", [[0, "A"], [2, "B"]]))
    assert model.predict([(0, 4)]).probabilities == {"A": Fraction(1, 4), "B": Fraction(3, 4)}


@every_method
def test_a_fit_leaves_the_garbage_collector_alone(method):
    seen = set()

    def majority(counts):
        seen.add((gc.isenabled(), gc.get_threshold()))
        return counts.index(max(counts))

    fit(method, table("x", [[x, "AB"[x > 4]] for x in range(10)]), reading=majority)
    assert seen == {(True, gc.get_threshold())}
