"""What counts as a difference, and the rule that a difference is traced to."""

import json

import pytest
from refimpl.conformance.hints import hints

from refimpl.conformance.cases import load_cases, rules
from refimpl.conformance.compare import compare, first_difference
from refimpl.conformance.outcomes import judge
from refimpl.conformance.reports.failure import failure_text
from tests.golden.mistaken import mistakes, solver

CASES = {case.name: case for case in load_cases()}
MISTAKES = mistakes()
LEAF = {"counts": ["2", "1"], "label": "1", "stop": "pruned"}
SPLIT = {"counts": ["4", "2"], "attribute": "x", "cuts": ["1/3"], "children": [LEAF, LEAF]}


def outcome(case, solve):
    return judge(case, json.loads(json.dumps(solve(case.request))))


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"cuts": [0.3333333333]}, None),
        ({"cuts": [0.33333333]}, ("cuts", 0)),
        ({"cuts": ["NaN"]}, ("cuts", 0)),
        ({"counts": [4, True]}, ("counts", 1)),
        ({"children": [LEAF]}, ("children",)),
        ({"children": [LEAF, LEAF | {"label": "1.0"}]}, ("children", 1, "label")),
        ({"children": [LEAF, {"stop": "pruned"}]}, ("children", 1, "label")),
        ({"children": [LEAF | {"stop": "pure"}, SPLIT]}, ("children", 0, "stop")),
        ({"depth": 7}, None),
    ],
)
def test_the_first_difference(change, place):
    found = first_difference({"tree": SPLIT}, {"tree": SPLIT | change})
    assert (found and found.place[1:]) == place


def test_shape_and_labels_are_enough():
    bare = {"attribute": "x", "children": [{"label": "1"}] * 2}
    found = compare({"tree": SPLIT, "predictions": []}, {"tree": bare})
    assert found == (None, {"counts", "cuts", "stop", "predictions"})


@pytest.mark.parametrize("name", MISTAKES)
def test_a_known_mistake_is_reported_with_its_rule(name):
    found = outcome(CASES[name], solver(MISTAKES[name]))
    broken = rules()[found.case.rules[0]]
    assert found.cause in rules()
    assert found.cause == broken.id or broken.id in failure_text(found, "rerun")
    assert found.standing != "claim" or broken.standing in ("claim", "standard")


@pytest.mark.parametrize("junk", [None, 7, "x", [], [None], {}, {"label": []}, [[{}]] * 3])
def test_junk_anywhere_in_an_answer_is_reported_without_a_crash(junk):
    def spoilt(part):
        yield junk
        if isinstance(part, dict):
            yield from (part | {key: new} for key in part for new in spoilt(part[key]))
        elif isinstance(part, list) and part:
            yield from ([new, *part[1:]] for new in spoilt(part[0]))

    kinds = {(c.method, c.request["op"], *c.expected): c for c in CASES.values() if c.size[0] < 9}
    for case in kinds.values():
        answers = list(spoilt(case.expected))[1:]
        failures = [found for each in answers if (found := judge(case, each)).is_failure]
        assert failures or junk in (None, [])
        assert all(case.name in failure_text(failure, "rerun") for failure in failures)


def test_a_transposed_cost_matrix_gets_its_hint():
    solve = solver(MISTAKES["cost-sensitive/transposed-matrix"])
    cases = [c for c in CASES.values() if c.method == "cost-sensitive" and c.tier != "exact-only"]
    (hint,) = hints([outcome(case, solve) for case in cases if "error" not in case.expected])
    assert "transposed" in hint
