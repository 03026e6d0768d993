"""From all the failures of a run to their few causes, likeliest first.

A change that is tried, and gives just the program's answers, is proof (`proofs`). The `patterns` of
cases that fail and pass come next, and the rule that decided at a node last.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from refimpl.conformance.cases import Rule, rules
from refimpl.conformance.diagnosis.deciding import deciding_rule
from refimpl.conformance.diagnosis.patterns import Match, Pattern
from refimpl.conformance.diagnosis.proofs import proofs
from refimpl.conformance.diagnosis.record import can_cause, is_probe, is_recorded, known
from refimpl.conformance.outcomes import EXACT, Cause, Outcome
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Fault
from refimpl.methods import METHODS

_FORM = "An answer has the fields that the protocol needs, each of the type that it gives."
PROTOCOL = Rule("protocol", "shared", None, "", "protocol", _FORM, "", "docs/reference/protocol.md")
"""Stands in for a rule where an answer is of the wrong form."""
ADVICE = {
    "crash": "",
    "time-out": "End each answer with a newline, and flush it. If it is slow, raise --timeout.",
    "garbage": "Write each answer as one line of JSON, and logs to standard error.",
}


def diagnose(outcomes: Sequence[Outcome], reference: Reference) -> list[Cause]:
    """Every failure under one cause. A later one has only what the earlier leave unexplained."""
    outcomes = sorted(outcomes, key=lambda outcome: outcome.case.size)
    plain: dict[str, list[Outcome]] = defaultdict(list)
    for failure in [outcome for outcome in outcomes if outcome.is_failure]:
        plain[evident_cause(failure)].append(failure)
    wrong = plain.pop("", [])
    causes = [Cause(None, kind, ADVICE[kind], plain.pop(kind)) for kind in ADVICE if kind in plain]
    causes += [Cause(rules().get(name, PROTOCOL), "decision", "", plain[name]) for name in plain]
    passed = [outcome for outcome in outcomes if outcome.status == "passed"]
    causes += _causes(wrong, passed, reference)
    return each_once(causes)


def each_once(causes: list[Cause]) -> list[Cause]:
    """One cause for each rule, the one with most failures first. Only readings add up to proof."""
    joined: dict[Rule | str, Cause] = {}
    for cause in causes:
        first = joined.setdefault(key := cause.rule or cause.evidence, cause)
        if first is not cause:
            readings = [*first.readings, *cause.readings] * bool(first.readings and cause.readings)
            joined[key] = first._replace(
                evidence="pattern" if first.evidence in EXACT and not readings else first.evidence,
                mistake=f"{first.mistake} {cause.mistake}" if readings else first.mistake,
                failures=[*first.failures, *cause.failures],
                readings=readings,
            )
    return sorted(joined.values(), key=lambda cause: -len(cause.failures))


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


def _causes(left: list[Outcome], passed: list[Outcome], reference: Reference) -> list[Cause]:
    deciders = {f.case.name: deciding_rule(f, reference) for f in left if not is_probe(f.case)}
    proved = [*proofs(method, left + passed, reference) for method in METHODS]
    causes = []
    while (names := {failure.case.name for failure in left}) & deciders.keys():
        pattern = Pattern(left + passed, known())
        found = [each.within(names) for each in proved if each.reproduced & names]
        found = sorted([*found, *pattern.matches()], key=lambda match: -match.likeness)
        decided = Counter(deciders[name] for name in deciders if name in names)
        rule = likeliest(pattern, found) if found else max(decided, key=decided.__getitem__)
        likely = [f for f in left if deciders.get(f.case.name) == rule or can_cause(rule, f)]
        causes.append(_cause(rule, left, likely, found))
        explained = {failure.case.name for failure in causes[-1].failures}
        left = [failure for failure in left if failure.case.name not in explained]
    return causes


def likeliest(pattern: Pattern, found: Sequence[Match]) -> str:
    """A named reading's rule; else one that exactly explains it all; else any. Then by score."""
    readings = [match for match in found if match.readings]
    whole = [match for match in found if match.exact and match.reproduced >= pattern.ours.keys()]
    scores = pattern.scores(readings or whole or found)
    return max(scores, key=scores.__getitem__)


def _cause(rule: str, failed: list[Outcome], likely: list[Outcome], found: list[Match]) -> Cause:
    """It is exact if an exact match leaves no golden failure that is `likely` its, but others'.

    The record holds only first differences, so a match there is no proof, and is only a pattern
    if a mistake in another rule has them too.
    """
    own = sorted([match for match in found if match.rule == rule], key=lambda m: not m.readings)
    if not own:
        return Cause(rules()[rule], "decision", "", likely or failed)
    best, sure = own[0], own[0].reproduced
    others = [match.reproduced for match in found if match.exact and match.rule != rule]
    rivals = [cases for cases in others if not cases & sure]
    doubtful = {each.case.name for each in likely if is_recorded(each.case)} - sure
    if not (best.readings or (best.exact and doubtful <= set().union(*rivals))):
        return Cause(rules()[rule], "pattern", best.mistake, likely or failed)
    evidence = "proof" if best.live else "pattern" if any(sure <= c for c in others) else "match"
    sure = sure if best.live else sure | {each.case.name for each in likely} - doubtful
    explained = [failure for failure in failed if failure.case.name in sure]
    return Cause(rules()[rule], evidence, best.mistake, explained, best.readings)
