"""Cases made from random requests, and the small cases that their failures are shrunk to."""

import json
from collections.abc import Collection, Iterator, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic

from refimpl.conformance.cases import Case, Json, rules
from refimpl.conformance.outcomes import Outcome, judge
from refimpl.conformance.random_requests import random_request
from refimpl.conformance.runner import Ask
from refimpl.conformance.shrinking import shrink
from refimpl.conformance.tiers import EXACT_ONLY, EXACT_TIES, tier_of
from refimpl.core.errors import InvalidRequest
from refimpl.methods import METHODS
from refimpl.protocol import solve
from refimpl.read.files import write_atomically

MOST_SHRUNK = 5
"""Only so many failures are shrunk, each of another cause."""
SHRINKING_SECONDS = 10
"""After so long, a failure is left as small as it has become."""


def random_cases(
    number: int, seed: int, methods: Sequence[str], tiers: Collection[str]
) -> list[Case]:
    """So many cases within the tiers. The methods take turns, each with a stream of its own."""
    streams = [_stream(method, seed, tiers) for method in METHODS if method in (methods or METHODS)]
    return [next(streams[i % len(streams)]) for i in range(number)]


def shrunk(failure: Outcome, ask: Ask, tiers: Collection[str]) -> Outcome:
    """The failure of the smallest request that still fails for the same cause, within the tiers."""
    smallest, deadline = failure, monotonic() + SHRINKING_SECONDS

    def still_fails(request: Json) -> bool:
        nonlocal smallest
        case = _case(request, failure.case.name, tiers) if monotonic() < deadline else None
        if case and (outcome := judge(case, ask(case))).cause == failure.cause:
            smallest = outcome
            return True
        return False

    if failure.cause != "time-out":
        shrink(failure.case.request, still_fails)
    return smallest._replace(case=_labelled(smallest))


def save_case(case: Case, folder: Path) -> Path:
    """Write a file that `--cases` reads. It is named for its request, so it replaces no other."""
    fields = [f'"{k}": {json.dumps(v)}' for k, v in case._asdict().items() if k != "working"]
    body = ",\n    ".join(fields)
    about = json.dumps("A failure that verify --random found.")
    path = folder / f"{case.name.partition('/')[2]}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidRequest(f"cannot make the folder {folder}: {error.strerror}") from None
    write_atomically(path, f'{{"about": {about}, "cases": [\n  {{\n    {body}\n  }}\n]}}\n')
    return path


def _stream(method: str, seed: int, tiers: Collection[str]) -> Iterator[Case]:
    random = Random(f"{method} {seed}")
    for number in count(1):
        name = f"random/{method}-{number}"
        nudged = EXACT_ONLY in tiers and random.random() < 1 / len(tiers)
        while True:
            request = random_request(method, random, EXACT_TIES in tiers, nudged)
            if case := _case(request, name, tiers):
                yield case
                break


def _case(request: Json, name: str, tiers: Collection[str]) -> Case | None:
    """The request as a case, if it is valid and within the tiers. It was designed for no rule."""
    expected = solve(request)
    if "error" in expected or (tier := tier_of(request)) not in tiers:
        return None
    return Case(name, request["method"], "", (), (), tier, "", "", request, expected)


def _labelled(failure: Outcome) -> Case:
    """The case under a lasting name, and filed under the rule that decided, if one did."""
    case, diagnosis = failure.case, failure.diagnosis
    rule = rules().get(failure.cause) or rules()[f"{case.method}.stop.pure"]
    found = f"{diagnosis.actual} for {diagnosis.expected}" if diagnosis else f"a {failure.cause}"
    return case._replace(
        name=f"random/{case.method}-{sha256(case.line.encode()).hexdigest()[:8]}",
        step=rule.step,
        rules=[rule.id],
        standing=[rule.standing],
        catches=f"Found at random, where an implementation gave {found}.",
        docs=rule.docs,
    )
