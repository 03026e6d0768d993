"""Choosing which cases to run."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from refimpl.conformance.cases import Case, claim_steps, rules, suite
from refimpl.core.errors import InvalidRequest
from refimpl.methods import METHODS


class Filters(NamedTuple):
    """Each field is named as its option is. A list says what is wanted, or is empty for all."""

    method: Sequence[str] = ()
    op: Sequence[str] = ()
    step: Sequence[str] = ()
    rule: Sequence[str] = ()
    standing: Sequence[str] = ()
    tier: Sequence[str] = ()
    case: Sequence[str] = ()
    valid_only: bool = False

    @property
    def tiers(self) -> list[str]:
        """The tiers to run. A case that is asked for by name is run whatever its tier."""
        is_all = "all" in self.tier or (self.case and not self.tier)
        wanted = self.tier or suite()["default_tiers"]
        return [tier for tier in suite()["tiers"] if is_all or tier in wanted]

    def admits(self, case: Case) -> bool:
        """Whether the case passes every filter. It must depend on no standing but those given."""
        return (
            case.tier in self.tiers
            and not (self.valid_only and "error" in case.expected)
            and _any_of(self.method, [case.method])
            and _any_of(self.op, [str(case.request.get("op"))])
            and _any_of(self.step, _steps(case))
            and _any_of(self.rule, case.rules)
            and _any_of(self.case, [case.name])
            and all(_any_of(self.standing, [standing]) for standing in case.standing)
        )

    def refuse_unknown(self, cases: Sequence[Case] = ()) -> None:
        """A misspelt value would silently leave cases out."""
        known: dict[str, Collection[str]] = {
            "method": [*METHODS, "shared"],
            "op": sorted({str(c.request.get("op")) for c in cases if "error" not in c.expected}),
            "step": sorted({*_steps(case) for case in cases}),
            "rule": rules(),
            "standing": suite()["standings"],
            "tier": [*suite()["tiers"], "all"],
            "case": [case.name for case in cases],
        }
        for name, allowed in known.items():
            for value in getattr(self, name):
                InvalidRequest.unless_among(value, allowed, f"--{name}: unknown {name}")


def select(cases: Sequence[Case], filters: Filters) -> list[Case]:
    """The cases that pass the filters, of which there must be some."""
    filters.refuse_unknown(cases)
    if chosen := list(filter(filters.admits, cases)):
        return chosen
    hint = "; try --tier all" * any(map(filters._replace(tier=["all"]).admits, cases))
    raise InvalidRequest(f"no case passes these filters, so nothing would be checked{hint}")


def _any_of(wanted: Sequence[str], offered: Iterable[str]) -> bool:
    return not wanted or any(each in wanted for each in offered)


def _steps(case: Case) -> Iterator[str]:
    """The case's step, and those under which it stands on the steps page."""
    yield case.step
    for step in claim_steps():
        if step["method"] == case.method and set(step["rules"]) & set(case.rules[:1]):
            yield from step["numbers"]
            yield from (number.strip("()") for number in step["numbers"])  # a shell wants quotes
