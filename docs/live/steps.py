"""Each step of the three claims, with the rules that carry it out. The register gives the rest."""

from typing import NamedTuple

from docs.live import DocsError
from docs.live.show import table
from docs.live.suite import case_list, cases_of, site_link
from refimpl.conformance.cases import claim_steps, rules


class Step(NamedTuple):
    """One row of the table. Its claim, module and section are those of its first rule."""

    method: str
    numbers: str
    title: str
    claim: int | None
    module: str
    docs: str
    cases: list


def all_steps():
    """The steps of all three claims."""
    return [
        _step(s["method"], ", ".join(s["numbers"]), s["title"], s["rules"]) for s in claim_steps()
    ]


def _step(method, numbers, title, names):
    found = [rules().get(name) for name in names]
    if not all(found):
        raise DocsError(f"{method} step {numbers} names a rule that does not exist: {names}")
    cases = {
        case.name: case
        for rule in found
        for case in cases_of(rule)
        if case.request.get("method") == method
    }
    first = found[0]
    return Step(method, numbers, title, first.claim, first.module, first.docs, [*cases.values()])


def step_table():
    """The table from claim step to page, module and golden cases."""
    rows, method = [], None
    for step in all_steps():
        if step.method != method:
            method = step.method
            rows.append(["", f"**{method.capitalize()}**", "", ""])
        module = step.module.removeprefix("refimpl/")
        title = f"[{step.title}]({site_link(step.docs)})"
        title += f" <small>claim&nbsp;{step.claim}</small>" if step.claim else ""
        rows.append([step.numbers, title, f"`{module}`", case_list(step.cases)])
    return table(["Step", "Section", "Module", "Golden cases"], rows)
