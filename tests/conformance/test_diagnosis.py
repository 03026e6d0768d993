"""What counts as a difference, and the rule that a difference is traced to."""

import ast
import json
import tomllib
from random import Random

import pytest

from refimpl import readings
from refimpl.conformance.cases import GOLDEN, load_cases, rules
from refimpl.conformance.compare import compare, first_difference
from refimpl.conformance.diagnosis import diagnose, each_once
from refimpl.conformance.diagnosis.patterns import foreign, matches
from refimpl.conformance.outcomes import EXACT, Cause, Run, judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.reports.text import MOST_LINES, text_report
from refimpl.protocol import solve
from tests.conformance import slips, symptoms
from tests.conformance.accuracy import HELD_OUT, first_cause, outcomes_of
from tests.golden.mistaken import mistakes

CASES = {case.name: case for case in load_cases()}
MISTAKES = mistakes()
LEAF = {"counts": ["2", "1"], "label": "1", "stop": "pruned"}
SPLIT = {"counts": ["4", "2"], "attribute": "x", "cuts": ["1/3"], "children": [LEAF, LEAF]}


def diagnosed(outcomes):
    causes = diagnose(outcomes, Reference())
    return causes, text_report(Run("", Reference(), outcomes, causes, lambda *_: "again"))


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
        ({"depth": 7, "count": 6}, None),
        ({"children": [LEAF, {"label": "1", "Counts": [2, 1]}]}, ("children", 1, "counts")),
    ],
)
def test_the_first_difference(change, place):
    found = first_difference({"tree": SPLIT}, {"tree": SPLIT | change})
    assert (found and found.place[1:]) == place


def test_shape_and_labels_are_enough():
    bare = {"attribute": "x", "children": [{"label": "1"}] * 2}
    found = compare({"tree": SPLIT, "predictions": []}, {"tree": bare})
    assert found == (None, {"counts", "cuts", "stop", "predictions"})


@pytest.mark.parametrize("name", Random(0).sample(sorted(MISTAKES), 25))
def test_a_listed_mistake_is_recognized_in_one_screen(name):
    outcomes = [o for o in outcomes_of(MISTAKES[name]) if o.status != "unanswered"]
    causes, text = diagnosed(outcomes)
    assert len(text.splitlines()) <= MOST_LINES
    exact = {match.rule for match in matches(outcomes) if match.exact and match.likeness > 0.999}
    assert CASES[name].rules[0] in exact, "if the suite has changed, record its symptoms again"
    assert causes[0].evidence in EXACT or len(exact) > 1


@pytest.mark.parametrize(
    ("rule", "words", "evidence"),
    [
        ("c45.cut-penalty", "Adding the penalty.", "match"),
        ("case-based.elimination", "Dropping features whatever the accuracy is.", "pattern"),
    ],
)
def test_the_record_proves_nothing_and_matches_only_what_no_other_rule_gives(rule, words, evidence):
    edits = tomllib.loads(symptoms.KNOWN.read_text("utf-8"))[rule][words]
    assert first_cause(list(outcomes_of(edits))).evidence == evidence


@pytest.mark.parametrize(
    ("second", "evidence", "readings"), [(["b"], "proof", ["a", "b"]), ([], "pattern", [])]
)
def test_a_rule_is_named_once(second, evidence, readings):
    rule, crash = rules()["c45.gap"], Cause(None, "crash", "", [3])
    twice = [Cause(rule, "proof", "A.", [1], ["a"]), Cause(rule, "proof", "B.", [2], second)]
    joined, other = each_once([crash, *twice])
    assert (joined.evidence, joined.readings, joined.failures) == (evidence, readings, [1, 2])
    assert other == crash


def test_failures_that_a_rule_never_gives_are_foreign_to_it():
    failed = [o for o in outcomes_of(MISTAKES["c45/no-cut-penalty"]) if o.is_failure]
    assert foreign("c45.cut-penalty", failed) == []
    assert foreign("uncertain.cut", failed) == [each.case for each in failed]


def test_the_record_of_symptoms_is_that_of_this_suite():
    record = json.loads((GOLDEN / "symptoms.json").read_bytes())
    advice = "run python -m tests.conformance.symptoms"
    assert record["cases"] == [case.name for case in symptoms.CASES], advice
    assert {rule for rule, *_ in record["mistakes"]} <= set(rules()), advice


def test_every_site_is_in_the_code_and_names_a_rule():
    for module, function, sites in slips.functions():
        texts = [slips.text(node) for node in ast.walk(function) if hasattr(node, "lineno")]
        assert [key for key in sites if not any(text.startswith(key) for text in texts)] == []
        assert all(slips.rule_id(module, name) for each in sites.values() for name in each.split())


def test_most_held_out_mistakes_get_their_rule():
    sample = list(tomllib.loads(HELD_OUT.read_text("utf-8")).values())[::4]
    causes = [(first_cause(list(outcomes_of(each["edits"]))), each["rule"]) for each in sample]
    right = [cause.rule.id == rule for cause, rule in causes if cause]
    assert sum(right) >= 0.7 * len(right) >= 0.5 * len(sample)


def test_a_mistake_in_c45_is_not_reported_again_under_s1():
    (cause,), _ = diagnosed(list(outcomes_of(MISTAKES["c45/no-cut-penalty"])))
    assert cause.rule.id == "c45.cut-penalty"
    assert {failure.case.method for failure in cause.failures} >= {"c45", "case-based"}


def test_a_second_cause_has_only_what_the_first_leaves():
    names = ["cost-sensitive/transposed-matrix", "case-based/later-row-nearer"]
    outcomes = list(outcomes_of([edit for name in names for edit in MISTAKES[name]]))
    causes, text = diagnosed(outcomes)
    assert {cause.rule.id for cause in causes} == {CASES[name].rules[0] for name in names}
    assert sum(len(cause.failures) for cause in causes) == sum(o.is_failure for o in outcomes)
    assert f"Then {causes[1].rule.id}" in text


def answered(method, answer):
    cases = [case for case in symptoms.CASES if case.method == method and case.size[0] < 30]
    return [judge(case, answer(case.request)) for case in cases]


def test_a_changed_parameter_is_proof():
    def with_five(request):
        return solve(request | {"params": {"k": 5} | request.get("params", {})})

    (cause,), _ = diagnosed(answered("case-based", with_five))
    assert (cause.rule.id, cause.evidence) == ("case-based.param.k", "proof")
    assert cause.mistake == "Taking `k` to be 5 when it is not given."


@pytest.mark.parametrize(
    "names",
    [["id3"], ["case-based-unpruned"], ["cost-sensitive-t-first", "cost-sensitive-alpha-times"]],
)
def test_named_readings_are_no_bug(names):
    method = readings.shipped(names[0]).methods[0]
    causes, text = diagnosed(answered(method, lambda request: solve(request, reading=names)))
    assert sorted(name for cause in causes for name in cause.readings) == sorted(names)
    assert "no bug" in text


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
        assert all(case.name in diagnosed([failure])[1] for failure in failures[::7])
