"""What counts as a difference, and the rule that a difference is traced to."""

import ast
import tomllib
from random import Random

import pytest

from refimpl import readings
from refimpl.conformance import inquiry
from refimpl.conformance.cases import load_cases, rules
from refimpl.conformance.compare import compare, first_difference
from refimpl.conformance.diagnosis import diagnose, each_once
from refimpl.conformance.diagnosis.patterns import Pattern
from refimpl.conformance.diagnosis.record import is_probe, is_recorded, known, probes
from refimpl.conformance.inquiry import inquire
from refimpl.conformance.outcomes import Cause, Run, judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.reports.text import MOST_LINES, text_report
from refimpl.protocol import solve
from tests.conformance import slips, symptoms
from tests.conformance.accuracy import (
    HELD_OUT,
    bare,
    causes_of,
    evidence,
    first_cause,
    in_doubles,
    in_the_port,
    only_fit,
)
from tests.golden.mistaken import mistakes

CASES = {case.name: case for case in load_cases()}
MISTAKES = mistakes()
LEAF = {"counts": ["2", "1"], "label": "1", "stop": "pruned"}
SPLIT = {"counts": ["4", "2"], "attribute": "x", "cuts": ["1/3"], "children": [LEAF, LEAF]}
WRITTEN = {(rule, words): edits for rule, words, edits in symptoms.written()}
STALE = "record the symptoms again: python -m tests.conformance.symptoms"


def outcomes_of(edits):
    ask = in_doubles(edits)
    return [judge(case, ask(case)) for case in symptoms.CASES]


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
    least = {"attribute": "x", "children": [{"label": "1"}] * 2}
    found = compare({"tree": SPLIT, "predictions": []}, {"tree": least})
    assert found == (None, {"counts", "cuts", "stop", "predictions"})


@pytest.mark.parametrize("mistake", Random(0).sample(sorted(WRITTEN), 12), ids=" ".join)
def test_a_written_mistake_fails_as_recorded_and_fits_one_screen(mistake):
    rule, _ = mistake
    outcomes = evidence(in_doubles(WRITTEN[mistake]))
    if not rule.startswith("shared."):
        outcomes = [each for each in outcomes if rule.startswith(each.case.method)]
    pattern = Pattern(outcomes, [each for each in known() if (each.rule, each.words) == mistake])
    assert [*pattern.theirs[rule].values()] == [pattern.ours] * bool(pattern.ours), STALE
    _, text = diagnosed([each for each in outcomes if not is_probe(each.case)])
    assert len(text.splitlines()) <= MOST_LINES


@pytest.mark.parametrize(
    ("rule", "words", "kind"),
    [
        ("c45.cut-penalty", "Adding the penalty.", "match"),
        ("case-based.elimination-end", "Dropping features whatever the accuracy is.", "pattern"),
    ],
)
def test_the_record_proves_nothing_and_matches_only_what_no_other_rule_gives(rule, words, kind):
    assert first_cause(in_doubles(WRITTEN[rule, words])).evidence == kind


def test_an_answer_of_only_shape_and_labels_is_matched_as_such():
    cause = first_cause(bare(in_doubles(MISTAKES["c45/no-cut-penalty"])))
    assert (cause.rule.id, cause.evidence) == ("c45.cut-penalty", "match")


def probed(ask, **options):
    """The methods and ops of the probes that a program is sent, and the causes of its failures."""
    asked = []
    outcomes = [judge(case, ask(case)) for case in symptoms.CASES]
    options = {"tiers": symptoms.TIERS} | options
    _, causes = inquire(outcomes, [], lambda c: asked.append(c) or ask(c), Reference(), **options)
    return {(case.method, case.request["op"]) for case in asked}, causes


def test_probes_are_of_what_fails_and_is_answered_and_are_never_reported():
    wrong = in_doubles(MISTAKES["cost-sensitive/transposed-matrix"])
    kinds, (cause,) = probed(only_fit(wrong))
    assert kinds == {("cost-sensitive", "fit")}
    assert not any(is_probe(failure.case) for failure in cause.failures)
    assert probed(in_doubles([])) == (set(), [])
    assert probed(wrong, may_probe=False)[0] == probed(wrong, tiers=["no-ties"])[0] == set()


def test_a_slow_program_is_diagnosed_without_the_probes(monkeypatch):
    monkeypatch.setattr(inquiry, "SECONDS_OF_PROBING", 0)
    kinds, (cause,) = probed(in_doubles(MISTAKES["c45/no-cut-penalty"]))
    assert (kinds, cause.rule.id) == (set(), "c45.cut-penalty")


@pytest.mark.parametrize(
    ("second", "kind", "readings"), [(["b"], "proof", ["a", "b"]), ([], "pattern", [])]
)
def test_a_rule_is_named_once(second, kind, readings):
    rule, crash = rules()["c45.gap"], Cause(None, "crash", "", [3])
    twice = [Cause(rule, "proof", "A.", [1], ["a"]), Cause(rule, "proof", "B.", [2], second)]
    joined, other = each_once([crash, *twice])
    assert (joined.evidence, joined.readings, joined.failures) == (kind, readings, [1, 2])
    assert other == crash


def test_the_record_is_that_of_this_suite():
    assert [case.name for case in symptoms.CASES if not is_recorded(case)] == [], STALE
    assert {each.rule for each in known()} <= set(rules()), STALE
    assert {(each.rule, each.words) for each in known() if each.written} <= set(WRITTEN), STALE


def test_refimpl_gives_every_probes_answer():
    assert [c.name for c in probes() if first_difference(c.expected, solve(c.request))] == [], STALE


def test_every_site_is_in_the_code_and_names_a_rule():
    for module, function, sites in slips.functions():
        texts = [slips.text(node) for node in ast.walk(function) if hasattr(node, "lineno")]
        assert [key for key in sites if not any(text.startswith(key) for text in texts)] == []
        assert all(slips.rule_id(module, name) for each in sites.values() for name in each.split())


def test_the_port_passes_the_cases_and_the_probes(node):
    ask = in_the_port([], node)
    assert {judge(case, ask(case)).status for case in [*symptoms.CASES, *probes()]} == {"passed"}


def test_most_held_out_mistakes_get_their_rule(node):
    sample = list(tomllib.loads(HELD_OUT.read_text("utf-8")).values())[::14]
    causes = [(first_cause(in_the_port(each["edits"], node)), each["rule"]) for each in sample]
    right = [cause.rule.id == rule for cause, rule in causes if cause]
    assert sum(right) >= 0.8 * len(right) >= 0.6 * len(sample)


def test_a_mistake_in_c45_is_not_reported_again_under_s1():
    (cause,) = causes_of(in_doubles(MISTAKES["c45/no-cut-penalty"]))
    assert cause.rule.id == "c45.cut-penalty"
    assert {failure.case.method for failure in cause.failures} >= {"c45", "case-based"}


def test_a_second_cause_has_only_what_the_first_leaves():
    names = ["cost-sensitive/transposed-matrix", "case-based/later-row-nearer"]
    outcomes = outcomes_of([edit for name in names for edit in MISTAKES[name]])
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
