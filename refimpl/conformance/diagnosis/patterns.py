"""Known mistakes, by how they fail the suite. `symptoms.json` records it for each.

A program whose wrong answers are just those of a known mistake very likely has it. One whose
failures are only much alike has most likely broken the same rule in another way.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import sqrt
from typing import Any, NamedTuple
from zlib import crc32

from refimpl.conformance.cases import GOLDEN, Case, Json
from refimpl.conformance.compare import Difference, as_number
from refimpl.conformance.diagnosis.deciding import symptom
from refimpl.conformance.outcomes import Outcome

AGREEMENT = 0.5, 0.9, 1
"""What a shared failure counts for: by itself, with the same symptom, and with the same mark."""


class Mark(NamedTuple):
    """How a case fails: the symptom, and a digest of the place and of the wrong value there."""

    symptom: str
    digest: str


class Match(NamedTuple):
    """A known mistake, its `likeness` to a run from 0 to 1, and the failures that it reproduces.

    It is `exact` if the run differs only by failing more, and `live` if it was just tried.
    """

    likeness: float
    exact: bool
    rule: str
    mistake: str
    reproduced: set[str]
    live: bool = False
    readings: tuple[str, ...] = ()

    def within(self, failures: set[str]) -> "Match":
        """An exact match, against only these failures."""
        reproduced = self.reproduced & failures
        return self._replace(likeness=sqrt(len(reproduced) / len(failures)), reproduced=reproduced)


def mark(difference: Difference) -> Mark:
    """The same for one wrong value, however it is spelt."""
    text = json.dumps([difference.place, _rough(difference.actual)])
    return Mark(symptom(difference), f"{crc32(text.encode()) % 4096:x}")


def matches(outcomes: Sequence[Outcome]) -> Iterator[Match]:
    """Each known mistake that shares a failure with the run. Likeness is a weighted cosine."""
    weights = _weights()
    seen = {o.case.name: o for o in outcomes if is_recorded(o.case)}
    ours = {name: mark(o.difference) for name, o in seen.items() if o.difference}
    for rule, mistake, marks in _known():
        if common := ours.keys() & marks.keys():
            theirs = [n for n in marks if n in seen and _would_show(seen[n], marks[n])]
            level = {n: sum(ours[n][:i] == marks[n][:i] for i in (1, 2)) for n in common}
            shared = sum(weights[name] * AGREEMENT[level[name]] for name in sorted(common))
            sizes = [sum(weights[name] for name in names) for names in (ours, theirs)]
            same = {name for name in common if ours[name] == marks[name]}
            likeness = shared / sqrt(sizes[0] * sizes[1])
            yield Match(likeness, len(same) == len(theirs), rule, mistake, same)


def foreign(rule: str, failed: Sequence[Outcome]) -> list[Case]:
    """The golden cases that fail as no known mistake in the rule makes them fail."""
    ours = [(o.case, symptom(o.difference)) for o in failed if o.difference and is_recorded(o.case)]
    return [case for case, kind in ours if (rule, case.name, kind) not in _given()]


def is_recorded(case: Case) -> bool:
    """Whether the known mistakes were run on this very case."""
    return case.name in _weights() and not case.changed


def can_cause(rule: str, failure: Outcome) -> bool:
    """Whether some known mistake in the rule gives this method this symptom, or one upstream."""
    assert failure.difference is not None
    shown = _record()["shows"].get(rule, {}).get(failure.case.method, ())
    kind = symptom(failure.difference)
    upstream = {"attribute", "cuts"} if "|" in kind or kind == "test_cost" else set()
    return not (upstream | {kind}).isdisjoint(shown)


def _would_show(outcome: Outcome, failure: Mark) -> bool:
    """A wrong value goes unseen in a field that the program leaves out."""
    kind = failure.symptom
    field = "stop" if "|" in kind and "split" not in kind else kind
    field = "probabilities" if kind == "prediction" else field
    return outcome.is_failure or field not in outcome.unchecked


def _rough(value: Any) -> Any:
    if isinstance(value, list):
        return [_rough(each) for each in value[:99] if not isinstance(each, list)]
    if (number := as_number(value)) is not None:
        return f"{float(number) + 1:.6g}"
    return value if isinstance(value, str) else None


@cache
def _record() -> Json:
    return dict(json.loads((GOLDEN / "symptoms.json").read_bytes()))


@cache
def _known() -> list[tuple[str, str, dict[str, Mark]]]:
    """Each mistake's rule, its words, and its failures, which are written case.symptom.digest."""
    cases, symptoms, known = _record()["cases"], _record()["symptoms"], []
    for rule, mistake, failures in _record()["mistakes"]:
        parts = [failure.split(".") for failure in failures.split()]
        marks = {cases[int(case)]: Mark(symptoms[int(i)], digest) for case, i, digest in parts}
        known.append((rule, mistake, marks))
    return known


@cache
def _given() -> set[tuple[str, str, str]]:
    """Each rule, case and symptom that some known mistake brings together."""
    return {(rule, name, marks[name].symptom) for rule, _, marks in _known() for name in marks}


@cache
def _weights() -> dict[str, float]:
    """A case that few rules can fail says more."""
    pairs = {(name, rule) for rule, _, marks in _known() for name in marks}
    failing = Counter(name for name, _ in pairs)
    return {name: 1 / sqrt(1 + failing[name]) for name in _record()["cases"]}
