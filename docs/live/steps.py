"""Each step of the three claims, with the rules that carry it out. The register gives the rest."""

from typing import NamedTuple

from docs.live import DocsError
from docs.live.show import table
from docs.live.suite import case_link, cases_of, site_link
from refimpl.conformance.cases import rules

_CASES_SHOWN = 2

# A rule's id is given without its method, if that is the step's own.
_STEPS = {
    "cost-sensitive": [
        ("1", "Set the costs", "cost-matrix blocking blocking-wait"),
        ("2, 3, 4", "Stop at no rows, or one class", "stop.pure error.empty-training-set"),
        ("5", "Stop with no candidates", "stop.no-candidates"),
        ("6", "Average gain", "average-gain value-count average-gain-floor"),
        ("6", "Test cost", "test-cost test-cost-maxima total-test-cost"),
        ("6", "Cost of mistakes", "cost-ratio expected-cost split-cost cost-ratio-root"),
        ("6, 7", "Choose", "objective largest-objective tie.cost-ratio tie.test-cost"),
        ("8", "Pre-prune", "pruning-order stop.support stop.cost-ratio stop.test-cost"),
        ("8, 9", "Grow k + 1 branches", "extra-branch"),
        ("8.1", "Label an empty branch", "empty-label stop.empty"),
        ("8.2", "Stop a branch of one class", "stop.pure"),
    ],
    "case-based": [
        ("S11", "Rank the features", "ranking tie.ranking"),
        ("S12", "Discard those at 0", "drop-zero all-zero"),
        ("S13, S15", "Take C4.5's accuracy", "accuracy"),
        ("S14, S16", "Drop the weakest", "elimination"),
        ("S17", "Output the features", "elimination-end"),
        ("S21", "Stop at one class", "stop.pure"),
        ("S22", "Stop at few cases", "stop.few-cases"),
        ("S23", "Stop with no features", "stop.no-candidates"),
        ("S24, S25", "Choose", "largest-ratio"),
        ("S26", "Divide the cases", "non-empty-branches"),
        ("S27, S28", "Grow the subtrees", "used-once"),
        ("S3", "Find the cluster", "retrieval undeclared-value"),
        ("S31", "Leave out tested features", "weighed-features no-weights"),
        ("S32, S33, S34", "Weigh the features", "weights equal-weights"),
        ("(2-7)", "Measure distances", "distance nominal-difference numeric-difference"),
        ("(2-6)", "Vote", "vote nearest tie.neighbour tie.vote"),
    ],
    "uncertain": [
        ("1", "Uncertain values", "interval point"),
        ("2", "Segments and cardinalities", "segments cardinality massless-segments cut"),
        ("3, 4, 5", "Stop at no rows, or one class", "stop.pure error.empty-training-set"),
        ("6", "Stop with no candidates", "stop.no-candidates"),
        ("7, 8", "Choose", "largest-ratio shared-out-score"),
        ("9, 10", "Grow the branches", "segment-branches candidate fractional-rows"),
        ("9", "Pre-prune", "stop.support stop.purity pruning-order"),
        ("9.1, 9.2", "Label a leaf", "leaf-label stop.empty"),
        ("11", "Save", "saved-tree"),
    ],
}


class Step(NamedTuple):
    """One row of the table. Its module and section are those of its first rule."""

    method: str
    numbers: str
    title: str
    module: str
    docs: str
    cases: list


def all_steps():
    """The steps of all three claims."""
    return [_step(method, *step) for method, steps in _STEPS.items() for step in steps]


def _step(method, numbers, title, names):
    found = [rules().get(f"{method}.{name}") or rules().get(name) for name in names.split()]
    if not all(found):
        raise DocsError(f"{method} step {numbers} names a rule that does not exist: {names}")
    cases = {
        case.name: case
        for rule in found
        for case in cases_of(rule)
        if case.request.get("method") == method
    }
    return Step(method, numbers, title, found[0].module, found[0].docs, list(cases.values()))


def step_table():
    """The table from claim step to page, module and golden cases."""
    rows, method = [], None
    for step in all_steps():
        if step.method != method:
            method = step.method
            rows.append(["", f"**{method.capitalize()}**", "", ""])
        links = list(map(case_link, step.cases[:_CASES_SHOWN]))
        if more := step.cases[_CASES_SHOWN:]:
            links.append(f"{len(more)}&nbsp;more")
        module = step.module.removeprefix("refimpl/")
        title = f"[{step.title}]({site_link(step.docs)})"
        rows.append([step.numbers, title, f"`{module}`", f"<small>{', '.join(links)}</small>"])
    return table(["Step", "Section", "Module", "Golden cases"], rows)
