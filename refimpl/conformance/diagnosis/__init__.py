"""From the first difference in an answer to the rule that decided there.

The request is fitted again, and the records of the node or prediction that differs say which rule
was at work. Where a wrong answer has several possible causes, the diagnosis takes care not to call
it a contradiction of the claim when one of our readings could explain it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.conformance.cases import Case, Json, Rule, rules
from refimpl.conformance.compare import Difference, first_difference
from refimpl.conformance.diagnosis import predictions, selection, steps, tree
from refimpl.conformance.diagnosis.finding import Finding
from refimpl.conformance.diagnosis.wording import is_malformed, place_text, value_text
from refimpl.core.errors import RefimplError
from refimpl.protocol.answers import write_fit
from refimpl.protocol.requests import fit_request, read_queries
from refimpl.show.explain.document import Block, Paragraph

PROTOCOL = Rule(
    id="protocol",
    method="shared",
    claim=None,
    step="answers",
    standing="protocol",
    statement="An answer has the fields that the protocol needs, each of the type that it gives.",
    module="refimpl/protocol/answers.py",
    docs="docs/reference/protocol.md#the-answer",
)
"""Stands in for a rule where an answer is of the wrong form."""


class Diagnosis(NamedTuple):
    """The `rule` that decided, the place and both values in words, and the figures behind them.

    `standing` is the rule's, or that of a reading on which the decision also rests, unless the case
    was designed to pin this rule apart from any reading.
    """

    rule: Rule
    standing: str
    where: str
    expected: str
    actual: str
    evidence: Sequence[Block]
    difference: Difference


def diagnose(case: Case, answer: Json, difference: Difference) -> Diagnosis:
    """Why the expected answer is what it is, at the place where this one differs."""
    finding = _find(case, answer, difference)
    rule = PROTOCOL if is_malformed(difference) else rules().get(finding.rule, PROTOCOL)
    standing, evidence = rule.standing, [] if rule is PROTOCOL else list(finding.evidence)
    ours = [rules()[each] for each in finding.rests_on if rules()[each].standing in _OURS]
    isolated = rule.id in case.rules[:1] and not set(case.standing) & set(_OURS)
    if ours and standing in ("claim", "standard") and not isolated:
        standing = ours[0].standing
        text = f"Here the rule also rests on our {standing} {ours[0].id}: {ours[0].statement}"
        evidence.append(Paragraph(text))
    place, expected, actual = difference
    where = finding.where or place_text(place)
    texts = value_text(place, expected), value_text(place, actual)
    return Diagnosis(rule, standing, where, *texts, evidence, difference)


_OURS = ("reading", "extension")


def _find(case: Case, answer: Json, difference: Difference) -> Finding:
    place = difference.place
    if not place:
        code = case.expected.get("error") or answer["error"]
        return Finding(f"error.{code}")
    if case.request.get("op") != "fit":
        return steps.find(case, difference)
    try:
        model = fit_request(case.request)
        queries = read_queries(case.request, model.schema)
    except RefimplError:
        return steps.by_design(case)
    records = [model.predict_values(query) for query in queries]
    if first_difference(case.expected, write_fit(model, records)):  # a case of the user's own
        return steps.by_design(case)
    if place[0] == "selected":
        return selection.find(model, answer["selected"])
    if place[0] == "tree":
        return tree.find(model, answer.get("tree"), place[1:])
    if len(place) < 3:
        return Finding(PROTOCOL.id)
    number, field = int(place[1]), str(place[2])
    theirs = answer["predictions"][number]
    finding = predictions.find(model, queries[number], records[number], theirs, field)
    return finding._replace(where=f"query {number}, {place_text(place[2:])}")
