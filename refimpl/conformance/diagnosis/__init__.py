"""From all the failures of a run to their few causes, likeliest first.

A change that gives just the program's answers is proof (`proofs`, and the exact `patterns`). The
pattern of cases that fail and pass comes next, and the rule that decided at a node last.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt

from refimpl.conformance.cases import Rule, rules
from refimpl.conformance.diagnosis.deciding import deciding_rule
from refimpl.conformance.diagnosis.patterns import Match, can_cause, is_recorded, matches
from refimpl.conformance.diagnosis.proofs import proofs
from refimpl.conformance.outcomes import Cause, Outcome
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Fault
from refimpl.methods import METHODS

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
ADVICE = {
    "crash": "",
    "time-out": "End each answer with a newline, and flush it. If it is slow, raise --timeout.",
    "garbage": "Write each answer as one line of JSON, and logs to standard error.",
}
DECIDED, MADE_FOR = 0.1, 0.2
"""What deciding every failure, and having just its own cases fail, add to a rule's likeness."""


def diagnose(outcomes: Sequence[Outcome], reference: Reference) -> list[Cause]:
    """Every failure under one cause. A later one has only what the earlier leave unexplained."""
    outcomes = sorted(outcomes, key=lambda outcome: outcome.case.size)
    plain: dict[str, list[Outcome]] = defaultdict(list)
    for failure in [outcome for outcome in outcomes if outcome.is_failure]:
        plain[evident_cause(failure)].append(failure)
    wrong = plain.pop("", [])
    causes = [
        Cause(None, name, ADVICE[name], failures)
        if name in ADVICE
        else Cause(rules().get(name, PROTOCOL), "decision", "", failures)
        for name, failures in plain.items()
    ]
    passed = [outcome for outcome in outcomes if outcome.status == "passed"]
    causes += _causes(wrong, passed, reference)
    return sorted(causes, key=lambda cause: -len(cause.failures))


def evident_cause(failure: Outcome) -> str:
    """The kind of fault, the protocol, or an error's rule; "" for a wrong answer in good form."""
    if isinstance(failure.reply, Fault):
        return failure.reply.kind
    assert failure.difference is not None and failure.reply is not None
    if failure.difference.place:
        return PROTOCOL.id * failure.difference.is_malformed
    rule = f"error.{failure.case.expected.get('error') or failure.reply['error']}"
    return rule if rule in rules() else PROTOCOL.id


def nearest_cause(failure: Outcome, reference: Reference) -> str:
    """What one failure says by itself."""
    return evident_cause(failure) or deciding_rule(failure, reference)


def _causes(left: list[Outcome], passed: list[Outcome], reference: Reference) -> Iterator[Cause]:
    deciders = {failure.case.name: deciding_rule(failure, reference) for failure in left}
    proved = [each for method in METHODS for each in proofs(method, left + passed, reference)]
    while left:
        cause = _likeliest(left, passed, proved, deciders)
        yield cause
        explained = {failure.case.name for failure in cause.failures}
        left = [failure for failure in left if failure.case.name not in explained]


def _likeliest(
    failed: list[Outcome], passed: list[Outcome], proved: list[Match], deciders: dict[str, str]
) -> Cause:
    """The rule with most to say for it, and the failures that it accounts for."""
    names = {failure.case.name for failure in failed}
    found = [each.within(names) for each in proved if each.reproduced & names]
    found = sorted([*found, *matches(failed + passed)], key=lambda match: -match.likeness)
    scores = _scores(failed, passed, found, [deciders[name] for name in sorted(names)])
    rule = max(scores, key=scores.__getitem__)
    best = next((match for match in found if match.rule == rule), None)
    sure = best.reproduced if best and best.exact else set()
    others = [m.reproduced for m in found if m.exact and m.rule != rule and not m.reproduced & sure]
    likely = {f.case.name for f in failed if deciders[f.case.name] == rule or can_cause(rule, f)}
    doubtful = {f.case.name for f in failed if is_recorded(f.case)} & likely - sure
    if best and sure and (best.readings or doubtful <= set().union(*others)):
        explained = sure if best.readings else likely - doubtful | sure
        own = [failure for failure in failed if failure.case.name in explained]
        return Cause(rules()[rule], "proof", best.mistake, own, best.readings)
    own = [failure for failure in failed if failure.case.name in likely] or failed
    if best is None:
        return Cause(rules()[rule], "decision", "", own)
    return Cause(rules()[rule], "pattern", best.mistake, own)


def _scores(
    failed: list[Outcome], passed: list[Outcome], found: list[Match], deciders: list[str]
) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    for match in found:
        scores[match.rule] = max(scores[match.rule], match.likeness + bool(match.readings))
    for rule in deciders:
        scores[rule] += DECIDED / len(failed)
    made_for = Counter(rule for each in failed + passed for rule in each.case.rules[:1])
    for rule, count in Counter(rule for each in failed for rule in each.case.rules[:1]).items():
        scores[rule] += MADE_FOR * count / sqrt(len(failed) * made_for[rule])
    return scores
