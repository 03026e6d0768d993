"""A difference in the answer to a single step, where each field is one formula's."""

from refimpl.conformance.cases import Case
from refimpl.conformance.compare import Difference
from refimpl.conformance.diagnosis.finding import Finding
from refimpl.conformance.diagnosis.wording import place_text

FORMULAS = {
    "conditional_entropy": "shared.gain",
    "split_information": "shared.gain-ratio",
    "average_gain": "cost-sensitive.average-gain",
    "total_test_cost": "cost-sensitive.total-test-cost",
    "test_cost": "cost-sensitive.test-cost",
    "expected_cost": "cost-sensitive.split-cost",
    "cost_ratio": "cost-sensitive.cost-ratio-root",
    "objective": "cost-sensitive.objective",
}
"""For the steps whose answers show several formulas, the rule behind each field."""


def find(case: Case, difference: Difference) -> Finding:
    """The field's own formula, or else the rule that the case was designed for."""
    place = difference.place
    formula = FORMULAS.get(str(place[-1])) if place[0] not in ("predictions", "weights") else None
    if formula == "cost-sensitive.objective":
        baseline = case.request.get("params", {}).get("objective")
        formula += f"-{baseline}" if baseline in ("eg2", "gain") else ""
    finding = Finding(formula) if formula else by_design(case)
    if place[0] == "candidates" and len(place) > 2:
        name = case.expected["candidates"][place[1]]["attribute"]
        return finding._replace(where=f"the candidate {name}, {place_text(place[2:])}")
    return finding


def by_design(case: Case) -> Finding:
    """With no record to go by, any of the case's rules may be the broken one."""
    return Finding(case.rules[0], rests_on=case.rules[1:])
