"""A known-failures file: on each line a case's name or a rule's id, then the reason."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from refimpl.conformance.cases import Case, rules, suite
from refimpl.conformance.outcomes import Outcome
from refimpl.core.errors import InvalidRequest, quoted
from refimpl.read.files import decode, read_bytes


class Waiver(NamedTuple):
    """One line of the file."""

    name: str
    reason: str
    place: str

    def names(self, case: Case) -> bool:
        """Whether this is the case, or a rule that the case pins."""
        return self.name == case.name or self.name in case.rules


def read_waivers(path: Path, cases: Sequence[Case]) -> list[Waiver]:
    """The file's waivers. Each must name something that exists, and give a reason."""
    known = [*rules(), *[case.name for case in cases]]
    waivers = []
    text = decode(read_bytes(path), str(path), advice="save the file as UTF-8")
    for number, line in enumerate(text.split("\n"), 1):
        if match := re.fullmatch(r"\s*([^\s#][^\s:#]*)[\s:#]*(.*?)\s*", line):
            name, reason = match.groups()
            place = f"{path}, line {number}"
            InvalidRequest.unless_among(name, known, f"{place}: no case or rule is called")
            if not reason:
                raise InvalidRequest(f"{place}: give a reason after {quoted(name)}")
            waivers.append(Waiver(name, reason, place))
    return waivers


def stale(
    waivers: Sequence[Waiver], outcomes: Sequence[Outcome], cases: Sequence[Case]
) -> Iterator[str]:
    """A complaint for each waiver that covers no failure.

    It is judged only if this run could have used it: its cases ran, at least those of the default
    tiers. `cases` are all that there are.
    """
    ran = {outcome.case.name for outcome in outcomes if outcome.status != "not run"}
    used = {*outcome.waivers for outcome in outcomes}
    for waiver in waivers:
        named = [case for case in cases if case.rules and waiver.names(case)]
        due = [case for case in named if case.tier in suite()["default_tiers"]] or named
        if due and all(case.name in ran for case in due) and waiver.name not in used:
            yield f"Stale: {waiver.place}: {waiver.name} does not fail; remove this waiver."
