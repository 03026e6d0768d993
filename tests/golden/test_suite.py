"""The suite fits its schema, and covers the register of rules."""

from collections import Counter

import pytest
from jsonschema import Draft202012Validator

from refimpl.conformance.cases import GOLDEN, load_cases, rules, suite
from refimpl.methods import METHODS, parameters_of
from refimpl.protocol.ops import SHARED, ops_of
from tests.golden.mistaken import mistakes
from tests.golden.regenerate import FILES, read

SCHEMA = read(GOLDEN / "schema.json")
CASES = load_cases()
FITS = [case for case in CASES if case.request["op"] == "fit"]


def test_cases_fit_the_schema():
    Draft202012Validator.check_schema(SCHEMA)
    for file in FILES:
        Draft202012Validator(SCHEMA).validate(read(file))


def test_register_fits_the_schema():
    register = read(GOLDEN / "rules.json")
    Draft202012Validator({"$ref": "#/$defs/register", "$defs": SCHEMA["$defs"]}).validate(register)
    assert len(register["rules"]) == len(rules()), "an id is repeated"


@pytest.mark.parametrize(
    "spoilt",
    [
        {"tier": "easy"},
        {"expected": {"error": "oops"}},
        {"expected": {"tree": {"counts": ["1"], "label": "no"}}},
        {"expected": {"tree": {"counts": ["1"], "attribute": "a", "children": [None, 3]}}},
    ],
)
def test_schema_refuses_a_spoilt_case(spoilt):
    case = {k: v for k, v in FITS[0]._asdict().items() if k not in ("working", "changed")}
    case |= {"rules": list(case["rules"]), "standing": list(case["standing"])}
    validator = Draft202012Validator(SCHEMA)
    assert validator.is_valid({"about": "", "cases": [case]})
    assert not validator.is_valid({"about": "", "cases": [case | spoilt]})


def test_names_are_unique():
    assert [name for name, n in Counter(case.name for case in CASES).items() if n > 1] == []


def test_every_rule_has_a_fit_case_designed_for_it():
    assert set(rules()) - {case.rules[0] for case in FITS} == set()


def test_every_rule_names_a_module():
    assert [r.id for r in rules().values() if not (GOLDEN.parent / r.module).is_file()] == []


def test_every_parameter_has_a_rule_and_a_refusal():
    wanted = {f"{m}.param.{name.replace('_', '-')}" for m in METHODS for name in parameters_of(m)}
    assert wanted == {rule for rule in rules() if ".param." in rule}
    assert wanted - {case.rules[0] for case in CASES if "error" in case.expected} == set()


def test_every_step_has_a_case():
    wanted = {(op, "shared") for op in SHARED} | {(op, m) for m in METHODS for op in ops_of(m)}
    assert wanted - {(case.request["op"], case.method) for case in CASES} == set()
    ops = SCHEMA["$defs"]["request"]["properties"]["op"]["enum"]
    assert set(ops) == {"fit", *[op for op, _ in wanted]}


def test_each_patent_has_worked_examples():
    worked = Counter(case.method for case in CASES if case.working)
    assert min(worked[method] for method in ("cost-sensitive", "case-based", "uncertain")) >= 8


def test_readme_has_the_current_figures():
    readme = " ".join((GOLDEN / "README.md").read_text(encoding="utf-8").split())
    tiers = Counter(case.tier for case in CASES)
    figures = [
        f"{len(CASES)} cases",
        f"{len(rules())} rules",
        f"{sum(bool(case.working) for case in CASES)} worked examples",
        f"{len(mistakes())} mistakes",
        *[f"| `{tier}` | {tiers[tier]} |" for tier in suite()["tiers"]],
    ]
    assert [figure for figure in figures if figure not in readme] == []
