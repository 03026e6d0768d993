"""Changes to the reference that give just the program's answers: a reading, or a parameter."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from refimpl.conformance.compare import first_difference
from refimpl.conformance.diagnosis.patterns import Match
from refimpl.conformance.outcomes import Outcome
from refimpl.conformance.random_requests import PARAMETERS
from refimpl.conformance.reference import Reference
from refimpl.core.steps import Reading
from refimpl.protocol import solve
from refimpl.readings import names, shipped

SCREENED = 8
"""A guess is first tried on so many of the smallest failures, and dropped if it explains none."""


class Guess(NamedTuple):
    """What the program may be doing: following other `readings`, or taking other parameters."""

    rule: str
    text: str
    readings: Sequence[Reading] = ()
    ignored: str = ""
    defaults: Mapping[str, object] = {}

    def fits(self, outcome: Outcome, reference: Reference) -> bool:
        """Whether a program that does just this would have given the outcome's answer."""
        assert isinstance(outcome.reply, dict)
        given = outcome.case.request.get("params", {})
        params = {**self.defaults, **{name: given[name] for name in given if name != self.ignored}}
        if params == given and not self.readings:
            return outcome.status == "passed"
        request = outcome.case.request | {"params": params}
        answer = solve(request, reading=[*reference.readings, *self.readings])
        return first_difference(answer, outcome.reply) is None


def proofs(method: str, outcomes: Sequence[Outcome], reference: Reference) -> Iterator[Match]:
    """Each guess that reproduces some of the method's failures, and contradicts no pass."""
    own = [o for o in outcomes if o.case.method == method and "error" not in o.case.expected]
    failed = [outcome for outcome in own if outcome.status == "failed"]
    passed = [outcome for outcome in own if outcome.status == "passed"]

    def explained(guess: Guess, left: list[Outcome]) -> set[str]:
        is_promising = any(guess.fits(outcome, reference) for outcome in left[:SCREENED])
        if not is_promising or not all(guess.fits(outcome, reference) for outcome in passed):
            return set()
        return {outcome.case.name for outcome in failed if guess.fits(outcome, reference)}

    for guess in _parameters(method):
        if cases := explained(guess, failed):
            yield Match(1, True, guess.rule, guess.text, cases, live=True)

    # A program may follow several readings: add the one that explains most, while any helps.
    # Unless they explain all of the method's failures, they are guesses like any other.
    so_far: set[str] = set()
    chosen: Sequence[Reading] = ()
    offered = [each for each in map(shipped, names()) if each.rule and method in each.methods]
    found = []
    while left := [outcome for outcome in failed if outcome.case.name not in so_far]:
        guesses = [Guess(each.rule, each.about, [*chosen, each]) for each in offered]
        tried = [(cases, guess) for guess in guesses if (cases := explained(guess, left)) > so_far]
        if not tried:
            break
        cases, (rule, text, chosen, *_) = max(tried, key=lambda pair: len(pair[0]))
        name = chosen[-1].name
        words = f"The reading {name}: {text}"
        found.append(Match(1, True, rule, words, cases - so_far, live=True, readings=(name,)))
        so_far = cases
    yield from (match._replace(readings=()) if left else match for match in found)


def _parameters(method: str) -> Iterator[Guess]:
    for name, values in PARAMETERS[method].items():
        rule = f"{method}.param.{name.replace('_', '-')}"
        yield Guess(rule, f"Ignoring `{name}`.", ignored=name)
        for value in dict.fromkeys(values):
            taking = f"Taking `{name}` to be {json.dumps(value)}"
            yield Guess(rule, f"{taking} when it is not given.", defaults={name: value})
            yield Guess(rule, f"{taking} always.", ignored=name, defaults={name: value})
