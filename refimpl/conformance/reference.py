"""refimpl as the judge: what it expects under the user's readings and parameters."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from refimpl.conformance.cases import Case, Json
from refimpl.conformance.compare import first_difference
from refimpl.core.errors import InvalidRequest, RefimplError
from refimpl.core.steps import Reading


class Reference(NamedTuple):
    """`overrides` has, by method, the parameters that every request is given."""

    readings: Sequence[Reading] = ()
    overrides: Mapping[str, Json] = {}

    def solve(self, request: Json) -> Json:
        """The answer that is expected."""
        from refimpl.protocol import solve  # a run that passes the plain suite loads no method

        return solve(request, reading=self.readings)

    def model(self, case: Case) -> Any:
        """The model behind a `fit` case; None if the case expects something else than it gives."""
        from refimpl.protocol.answers import write_fit
        from refimpl.protocol.requests import fit_request

        try:
            model = fit_request(case.request, self.readings) if "tree" in case.expected else None
        except RefimplError:
            return None
        is_same = model and not first_difference({"tree": case.expected["tree"]}, write_fit(model))
        return model if is_same else None

    def tier(self, request: Json) -> str:
        """The arithmetic that a `fit` request needs."""
        from refimpl.conformance.tiers import tier_of

        return tier_of(request, self.readings)

    def overridden(self, request: Json) -> Json:
        """A valid request, with the overrides among its parameters."""
        overrides = self.overrides.get(request.get("method", ""))
        return request | {"params": request.get("params", {}) | overrides} if overrides else request

    def case(self, name: str, request: Json) -> Case:
        """A `fit` request as a case. It was made for no rule, and its tier is not yet known."""
        request = self.overridden(request)
        return Case(name, request["method"], "", (), (), "", "", "", request, self.solve(request))

    def reworked(self, case: Case) -> Case:
        """The case with its answer and tier worked out afresh. A refusal stays as it is."""
        if "error" in case.expected or not (self.readings or case.method in self.overrides):
            return case
        request = self.overridden(case.request)
        if "error" in (expected := self.solve(request)):
            raise InvalidRequest(f"{expected['message']} (in the case {case.name})")
        if first_difference(case.expected, expected) or first_difference(expected, case.expected):
            case = case._replace(expected=expected, working=(), changed=True)
        tier = self.tier(request) if "tree" in expected else case.tier
        return case._replace(request=request, tier=tier)
