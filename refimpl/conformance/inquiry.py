"""From a run's outcomes to what is reported: the waivers are applied, and the causes found."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import takewhile
from time import monotonic

from refimpl.conformance.cases import Case, Rule, load_cases, rules, suite
from refimpl.conformance.diagnosis import diagnose, each_once, nearest_cause
from refimpl.conformance.diagnosis.record import can_cause, probes
from refimpl.conformance.outcomes import EXACT, Cause, Outcome, judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.runner import Ask, run_cases
from refimpl.conformance.shrinking import shrunk
from refimpl.conformance.tiers import EXACT_ONLY, EXACT_TIES, tier_of
from refimpl.conformance.waivers import Waiver

MOST_SHRUNK = 5
SECONDS, SECONDS_AT_RANDOM = 60, 10
"""After so long, a failure is left as small as it has become."""
SECONDS_OF_PROBING = 10
MOST_JUDGED = 100
"""Among more rows, some close call is likely that has nothing to do with the failure."""
UNRESOLVABLE = (
    "Doubles cannot resolve this difference: in the smallest case it rests on two numbers that "
    "are unequal, but too close to tell from a tie. That is no bug in a program in doubles."
)


def inquire(
    outcomes: list[Outcome],
    waivers: Sequence[Waiver],
    ask: Ask | None,
    reference: Reference,
    tiers: Collection[str],
    may_probe: bool = True,
) -> tuple[list[Outcome], list[Cause]]:
    """The outcomes, with those waived that are covered, and the causes of the other failures."""
    everything = outcomes + (_golden_evidence(outcomes, ask, reference) if ask else [])
    if waivers:
        causes = diagnose(everything, reference)
        exact = {f.case.name: c.rule for c in causes if c.evidence in EXACT for f in c.failures}
        everything = [_waived(o, waivers, exact.get(o.case.name), reference) for o in everything]
        outcomes = everything[: len(outcomes)]
    if ask and may_probe and EXACT_TIES in tiers:
        probed = _probed(outcomes, everything, ask, reference)
        everything += [each for each in probed if not _possible_causes(each, waivers)]
    causes = diagnose(everything, reference)
    names = {outcome.case.name for outcome in outcomes}
    causes = [c._replace(failures=[f for f in c.failures if f.case.name in names]) for c in causes]
    causes = [cause for cause in causes if cause.failures]
    if ask and not outcomes[0].case.rules:
        causes[:MOST_SHRUNK] = [_shrunk(c, ask, reference, tiers) for c in causes[:MOST_SHRUNK]]
    return outcomes, each_once(causes)


def _golden_evidence(outcomes: list[Outcome], ask: Ask, reference: Reference) -> list[Outcome]:
    """A case that was made for no rule says little, so its method's golden cases are put too."""
    methods = {each.case.method for each in outcomes if each.difference and not each.case.rules}
    valid = [c for c in load_cases() if c.method in methods and "error" not in c.expected]
    cases = [c for c in map(reference.reworked, valid) if c.tier in suite()["default_tiers"]]
    return [each for each in run_cases(cases, ask) if each.status in ("passed", "failed")]


def _probed(
    outcomes: list[Outcome], everything: list[Outcome], ask: Ask, reference: Reference
) -> list[Outcome]:
    """The probes of each method that fails, in the ops that the program is known to answer."""
    methods = {each.case.method for each in outcomes if each.status == "failed"}
    valid = [o.case for o in everything if o.status == "passed" or o.difference]
    ops = {(case.method, case.request["op"]) for case in valid if case.method in methods}
    chosen = [c for c in probes() if (c.method, c.request["op"]) in ops] if ops else []
    cases = (c for c in map(reference.reworked, chosen) if c.tier != EXACT_ONLY)
    deadline = monotonic() + SECONDS_OF_PROBING
    found = (judge(case, ask(case)) for case in takewhile(lambda _: monotonic() < deadline, cases))
    return [each for each in found if each.status in ("passed", "failed")]


def _waived(
    outcome: Outcome, waivers: Sequence[Waiver], exact: Rule | None, reference: Reference
) -> Outcome:
    """A rule covers the cases that pin it, and the failures that it decided or exactly explains.

    Nobody knows which rules a random case pins, so there it covers all that it could have caused.
    """
    if not outcome.is_failure:
        return outcome
    traced = {nearest_cause(outcome, reference), exact and exact.id}
    if not outcome.case.rules:
        traced |= _possible_causes(outcome, waivers)
    if not (used := [each for each in waivers if each.names(outcome.case) or each.name in traced]):
        return outcome
    return outcome._replace(status="waived", reason=used[0].reason, waivers=[w.name for w in used])


def _possible_causes(outcome: Outcome, waivers: Sequence[Waiver]) -> set[str]:
    return {each.name for each in waivers if outcome.difference and can_cause(each.name, outcome)}


def _shrunk(cause: Cause, ask: Ask, reference: Reference, tiers: Collection[str]) -> Cause:
    """The cause with its first failure shrunk. One that starts within the tiers stays there."""
    first = cause.failures[0]
    nearest = nearest_cause(first, reference)

    def is_alike(outcome: Outcome) -> bool:
        if not outcome.is_failure or nearest_cause(outcome, reference) != nearest:
            return False
        return not first.case.tier or tier_of(outcome.case.request, reference.readings) in tiers

    seconds = 0 if nearest == "time-out" else SECONDS_AT_RANDOM if first.case.tier else SECONDS
    small = shrunk(first, ask, is_alike, reference, seconds)
    is_small = small.case.size[0] <= MOST_JUDGED
    tier = tier_of(small.case.request, reference.readings) if is_small else EXACT_TIES
    if tier == EXACT_ONLY and cause.rule and cause.evidence == "decision":
        cause = cause._replace(rule=rules()["shared.exact-comparison"], mistake=UNRESOLVABLE)
    case = small.case  # it is named for its request, so that its file replaces no other
    rule = rules().get(cause.rule.id if cause.rule else "") or rules()[f"{case.method}.stop.pure"]
    name = f"shrunk/{case.method}-{sha256(case.line.encode()).hexdigest()[:8]}"
    about = rule.step, [rule.id], [rule.standing], tier, f"Shrunk from {case.name}.", rule.docs
    filed = Case(name, case.method, *about, case.request, case.expected)
    return cause._replace(shrunk=small._replace(case=filed))
