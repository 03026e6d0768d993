"""A correct implementation in doubles passes the default tiers, and a mistaken one does not."""

import json
from random import Random

import pytest

from refimpl.conformance.cases import GOLDEN, load_cases, suite
from refimpl.conformance.compare import first_difference
from refimpl.conformance.random_requests import random_request
from refimpl.conformance.tiers import tier_of
from refimpl.methods import METHODS
from refimpl.protocol import solve
from tests.golden.doubles.answers import solve as in_doubles
from tests.golden.mistaken import mistakes, solver

DEFAULT_TIERS = suite()["default_tiers"]
ANSWERED = {case.name: case for case in load_cases() if "error" not in case.expected}
DEFAULT = {name: case for name, case in ANSWERED.items() if case.tier in DEFAULT_TIERS}
MISTAKES = mistakes()
CORRECT = solver([])


def difference(case, answer):
    return first_difference(case.expected, json.loads(json.dumps(answer(case.request))))


@pytest.mark.parametrize("answer", [in_doubles, CORRECT], ids=["imported", "no-edits"])
def test_doubles_pass_the_default_tiers(answer):
    assert [name for name, case in DEFAULT.items() if difference(case, answer)] == []


@pytest.mark.parametrize("method", METHODS)
def test_doubles_agree_on_random_requests(method):
    requests = [random_request(method, Random(seed)) for seed in range(100)]
    comparable = [request for request in requests if tier_of(request) in DEFAULT_TIERS]
    assert len(comparable) >= 90
    for request in comparable:
        assert first_difference(solve(request), in_doubles(request)) is None, request


@pytest.mark.parametrize("name", MISTAKES)
def test_mistake_is_caught_by_its_fit_case(name):
    assert ANSWERED[name].request["op"] == "fit"
    assert not difference(ANSWERED[name], CORRECT)
    assert difference(ANSWERED[name], solver(MISTAKES[name]))


def test_every_mistake_is_caught_in_the_default_tiers():
    assert [name for name in MISTAKES if name not in DEFAULT] == []


def test_a_hidden_tie_is_in_the_tier_of_ties():
    hidden = [case for case in ANSWERED.values() if "/hidden-" in case.name]
    assert {case.method for case in hidden} >= set(METHODS)
    assert [case.name for case in hidden if case.tier != "exact-ties"] == []


def essentials(part):
    """Only what an answer must have: the tree's shape and the labels."""
    if isinstance(part, dict):
        needed = ("tree", "attribute", "children", "predictions", "label")
        return {name: essentials(part[name]) for name in needed if name in part}
    return list(map(essentials, part)) if isinstance(part, list) else part


def test_readme_says_how_many_mistakes_need_an_optional_field():
    hidden = [
        name
        for name, edits in MISTAKES.items()
        if essentials(solver(edits)(ANSWERED[name].request)) == essentials(ANSWERED[name].expected)
    ]
    assert f"For all but {len(hidden)} " in (GOLDEN / "README.md").read_text(encoding="utf-8")


def test_an_edit_that_finds_nothing_is_an_error():
    with pytest.raises(LookupError):
        solver([["common.entropy", "log10(count)", "0"]])
