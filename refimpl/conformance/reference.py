"""refimpl as the judge: what it expects under the user's readings and parameters."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from refimpl.conformance.cases import Case, Json
from refimpl.conformance.compare import first_difference
from refimpl.conformance.random_requests import random_request
from refimpl.conformance.tiers import EXACT_ONLY, EXACT_TIES, tier_of
from refimpl.core.errors import InvalidRequest
from refimpl.core.steps import Reading
from refimpl.protocol import solve


class Reference(NamedTuple):
    """`overrides` has, by method, the parameters that every request is given."""

    readings: Sequence[Reading] = ()
    overrides: Mapping[str, Json] = {}

    def case(self, name: str, request: Json) -> Case:
        """A valid request as a case. It was made for no rule, and its tier is not yet known."""
        if overrides := self.overrides.get(request.get("method", "")):
            request = request | {"params": request.get("params", {}) | overrides}
        expected = solve(request, reading=self.readings)
        if expected.get("error") not in (None, "empty-training-set"):
            raise InvalidRequest(f"{expected['message']} (in the case {name})")
        return Case(name, request.get("method", ""), "", (), (), "", "", "", request, expected)

    def reworked(self, case: Case) -> Case:
        """The case with its answer and tier worked out afresh. A refusal stays as it is."""
        if "error" in case.expected or not (self.readings or case.method in self.overrides):
            return case
        fresh = self.case(case.name, case.request)
        request, expected = fresh.request, fresh.expected
        if first_difference(case.expected, expected):
            case = case._replace(expected=expected, working=(), changed=True)
        tier = tier_of(request, self.readings) if "tree" in expected else case.tier
        return case._replace(request=request, tier=tier)

    def random_cases(self, method: str, seed: int, tiers: Collection[str]) -> Iterator[Case]:
        """An endless stream of cases within the tiers."""
        random = Random(f"{method} {seed}")
        for number in count(1):
            nudged = EXACT_ONLY in tiers and random.random() < 1 / len(tiers)
            while True:
                request = random_request(method, random, EXACT_TIES in tiers, nudged)
                case = self.case(f"random/{method}-{number}", request)
                tier = tier_of(case.request, self.readings)
                if "tree" in case.expected and tier in tiers:
                    is_other = any(self) and first_difference(case.expected, solve(request))
                    yield case._replace(tier=tier, changed=bool(is_other))
                    break
