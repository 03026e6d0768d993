"""Cases made from random requests."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from random import Random

from refimpl.conformance.cases import Case
from refimpl.conformance.random_requests import random_request
from refimpl.conformance.reference import Reference
from refimpl.core.errors import InvalidRequest
from refimpl.methods import METHODS


def random_cases(
    number: int, seed: int, methods: Sequence[str], tiers: Collection[str], reference: Reference
) -> list[Case]:
    """So many cases within the tiers. The methods take turns, each with a stream of its own."""
    streams = [_stream(m, seed, tiers, reference) for m in METHODS if m in (methods or METHODS)]
    return [next(streams[i % len(streams)]) for i in range(number)]


def _stream(method: str, seed: int, tiers: Collection[str], reference: Reference) -> Iterator[Case]:
    random = Random(f"{method} {seed}")
    for number in count(1):
        nudged = "exact-only" in tiers and random.random() < 1 / len(tiers)
        while True:
            request = random_request(method, random, "exact-ties" in tiers, nudged)
            case = reference.case(f"random/{method}-{number}", request)
            if case.expected.get("error") == "invalid-parameter":  # the user's reading has failed
                raise InvalidRequest(f"{case.expected['message']} (in the case {case.name})")
            if "error" not in case.expected and (tier := reference.tier(case.request)) in tiers:
                yield case._replace(tier=tier)
                break
