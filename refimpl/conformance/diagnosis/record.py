"""`symptoms.json.gz`: how each known mistake fails the golden cases and the probes.

A probe is a request that pins no rule. It is only sent to a program that has already failed, to
tell apart the mistakes that fail the golden cases alike.
"""

import gzip
import json
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

from refimpl.conformance.cases import GOLDEN, Case, Json
from refimpl.conformance.compare import Difference, as_number
from refimpl.conformance.diagnosis.deciding import symptom
from refimpl.conformance.outcomes import Outcome

RECORD = GOLDEN / "symptoms.json.gz"


class Mark(NamedTuple):
    """How a case fails: the symptom, and a digest of the place and of the wrong value there."""

    symptom: str
    digest: str

    @property
    def field(self) -> str:
        """The field of an answer that shows it."""
        return (
            "stop" if "|" in self.symptom else self.symptom.replace("prediction", "probabilities")
        )


class Known(NamedTuple):
    """A mistake that is `written` out, or else a mechanical slip. It fails these `methods`."""

    rule: str
    words: str
    written: bool
    methods: str
    failures: str

    def marks(self, unchecked: Collection[str] = ()) -> Iterator[tuple[str, Mark]]:
        """Its failures by case, as they would show in a program that leaves these fields out."""
        for name, whole, bare in map(_failure, self.failures.split()):
            if shown := bare if whole.field in unchecked else whole:
                yield name, shown


def mark(difference: Difference) -> Mark:
    """The same for one wrong value, however it is spelt."""
    text = json.dumps([difference.place, _rough(difference.actual)])
    return Mark(symptom(difference), f"{crc32(text.encode()) % 256:x}")


@cache
def known() -> list[Known]:
    """Every known mistake that fails something."""
    return [Known(*entry) for entry in _record()["mistakes"]]


@cache
def probes() -> list[Case]:
    """The methods and ops take turns, so that the first few are a fair sample."""
    return [Case(*entry) for entry in _record()["probes"]]


def is_probe(case: Case) -> bool:
    """Whether the case is only evidence, and no failure of it is ever reported."""
    return case.name.startswith("probe/")


def is_recorded(case: Case) -> bool:
    """Whether the known mistakes were run on this very case."""
    return case.name in _methods() and not case.changed


def can_cause(rule: str, failure: Outcome) -> bool:
    """Whether some known mistake in the rule gives this method this symptom, or one upstream."""
    assert failure.difference is not None
    kind = symptom(failure.difference)
    upstream = {"attribute", "cuts"} if "|" in kind or kind == "test_cost" else set()
    return any((failure.case.method, each) in _shown(rule) for each in upstream | {kind})


def _rough(value: Any) -> Any:
    if isinstance(value, list):
        return [_rough(each) for each in value[:99] if not isinstance(each, list)]
    if (number := as_number(value)) is not None:
        return f"{float(number) + 1:.6g}"
    return value if isinstance(value, str) else None


@cache
def _record() -> Json:
    return dict(json.loads(gzip.decompress(RECORD.read_bytes())))


@cache
def _methods() -> dict[str, str]:
    """Each recorded case's method, by its name."""
    return dict(_record()["cases"])


@cache
def _shown(rule: str) -> set[tuple[str, str]]:
    texts = {*each.failures.split() for each in known() if each.rule == rule}
    failures = map(_failure, texts)
    return {(_methods()[name], m.symptom) for name, *marks in failures for m in marks if m}


@cache
def _failure(text: str) -> tuple[str, Mark, Mark | None]:
    """From case.symptom.digest, and then any mark that an answer of only shape and labels has."""
    case, *parts = text.split(".")
    symptoms = [_record()["symptoms"][int(number)] for number in parts[::2]]
    whole, *bare = map(Mark, symptoms, parts[1::2])
    return _record()["cases"][int(case)][0], whole, bare[0] if bare else None
