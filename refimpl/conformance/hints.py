"""Guesses at the one mistake behind many failures, each tested before it is offered.

Many mistakes amount to answering a slightly different request: one with the cost matrix transposed,
say. If our answers to such requests are the command's on several failed cases, and on every case
that passed, then that is very likely the bug.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from refimpl.conformance.cases import Json, rules
from refimpl.conformance.compare import first_difference
from refimpl.conformance.outcomes import Outcome, Suspect
from refimpl.conformance.random_requests import PARAMETERS
from refimpl.methods import METHODS
from refimpl.protocol import solve

SCREENED = 12
"""A guess is first tried on so many of the smallest failures, and dropped if it explains none."""
MOST_ROWS = 60
ENOUGH = 0.8
"""The part of the failures that a guess must explain: in tiny trees, a few agree by chance."""
MOST_SUSPECTS = 3


class Guess(NamedTuple):
    """A mistake in words, and as the change to a request that has the same effect."""

    text: str
    change: Callable[[Json], Json]

    def fits(self, outcome: Outcome) -> bool:
        """Whether a program with just this mistake would have given the outcome's answer."""
        assert isinstance(outcome.reply, dict)
        request = {"params": {}, **outcome.case.request}
        if (changed := self.change(request)) == request:
            return outcome.status == "passed"
        return first_difference(solve(changed), outcome.reply) is None


def hints(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """For each method, the guess that explains the most failures and contradicts no pass."""
    usable = sorted(filter(_is_usable, outcomes), key=lambda outcome: outcome.case.size)
    for method in METHODS:
        own = [outcome for outcome in usable if outcome.case.request.get("method") == method]
        failed = [outcome for outcome in own if outcome.status == "failed"]
        passed = [outcome for outcome in own if outcome.status == "passed"]
        scores = {
            guess.text: sum(map(guess.fits, failed))
            for guess in (_guesses(method) if len(failed) > 1 else ())
            if any(map(guess.fits, failed[:SCREENED])) and all(map(guess.fits, passed))
        }
        text = max(scores, key=scores.__getitem__, default="")
        if text and scores[text] >= ENOUGH * len(failed):
            yield (
                f"Does your {method} code {text}? That would give exactly your answers in "
                f"{scores[text]} of {len(failed)} failed cases, "
                f"and in all {len(passed)} that passed."
            )


def suspects(outcomes: Sequence[Outcome]) -> list[Suspect]:
    """The rules whose cases fail most, and most nearly all: the Ochiai measure of fault finding.

    The rule that decided at a node is often only downstream of the broken one, as a label is of the
    cost matrix. Which cases fail, and which do not, points further up.
    """
    checked = [outcome for outcome in outcomes if outcome.status in ("passed", "failed")]
    cases = Counter(rule for outcome in checked for rule in outcome.case.rules)
    failures = [outcome for outcome in checked if outcome.status == "failed"]
    failed = Counter(rule for outcome in failures for rule in outcome.case.rules)
    found = [Suspect(rules()[rule], n, cases[rule]) for rule, n in failed.items() if n > 1]
    found.sort(key=lambda each: each.score, reverse=True)
    return [each for each in found[:MOST_SUSPECTS] if 2 * each.score >= found[0].score]


def _is_usable(outcome: Outcome) -> bool:
    """A small case with a valid request, which the changes below can take for granted."""
    case = outcome.case
    return (
        outcome.status in ("passed", "failed")
        and case.size[0] <= MOST_ROWS
        and "error" not in case.expected
    )


def _guesses(method: str) -> Iterator[Guess]:
    if method == "cost-sensitive":
        yield Guess("read the cost matrix transposed, as C[actual][predicted]", _transposed)
        yield Guess("ignore `misclassification`", partial(_ignoring, "misclassification"))
        yield Guess("ignore `tests`", partial(_ignoring, "tests"))
        for field in ("cost", "wait", "resources", "blocking"):
            yield Guess(f"ignore a test's `{field}`", partial(_ignoring_in_tests, field))
    yield Guess("drop the rows that have a missing value", _complete_rows)
    for name, values in PARAMETERS[method].items():
        yield Guess(f"ignore `{name}`", partial(_ignoring, name))
        for value in dict.fromkeys(values):
            text = f"take `{name}` to be {json.dumps(value)}"
            yield Guess(f"{text} when it is not given", partial(_by_default, name, value))
            yield Guess(f"always {text}", partial(_always, name, value))


def _ignoring(name: str, request: Json) -> Json:
    return request | {"params": {k: v for k, v in request["params"].items() if k != name}}


def _always(name: str, value: object, request: Json) -> Json:
    return request | {"params": request["params"] | {name: value}}


def _by_default(name: str, value: object, request: Json) -> Json:
    return request if name in request["params"] else _always(name, value, request)


def _ignoring_in_tests(field: str, request: Json) -> Json:
    tests = request["params"].get("tests", {})
    less = {name: {k: v for k, v in test.items() if k != field} for name, test in tests.items()}
    return _always("tests", less, request) if tests else request


def _transposed(request: Json) -> Json:
    mistakes = request["params"].get("misclassification", [])
    swapped = [m | {"actual": m["predicted"], "predicted": m["actual"]} for m in mistakes]
    return _always("misclassification", swapped, request) if mistakes else request


def _complete_rows(request: Json) -> Json:
    """A row with no class is dropped, and the others keep their numbers."""
    rows = [[*row[:-1], None] if None in row else row for row in request.get("rows", [])]
    return request | {"rows": rows} if rows else request
