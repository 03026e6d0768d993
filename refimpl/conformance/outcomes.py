"""What became of each case, and of a whole run."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from refimpl.conformance.cases import Case, Rule
from refimpl.conformance.compare import compare
from refimpl.conformance.replies import Fault, Reply

if TYPE_CHECKING:
    from refimpl.conformance.diagnosis import Diagnosis

Status = Literal["passed", "failed", "unanswered", "waived", "unsupported", "not run"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Outcome(NamedTuple):
    """A failed case has a `diagnosis`, and an unanswered one a fault as its `reply`.

    `reason` says why a case was waived or not run. `unchecked` names the fields that were left out.
    """

    case: Case
    status: Status
    reply: Reply | None = None
    diagnosis: "Diagnosis | None" = None
    unchecked: frozenset[str] = frozenset()
    reason: str = ""

    @property
    def is_failure(self) -> bool:
        """Whether this case fails the run."""
        return self.status in ("failed", "unanswered")

    @property
    def standing(self) -> str:
        """What a mismatch goes against: the claim, a standard, a reading, and so on."""
        return self.diagnosis.standing if self.diagnosis else ""

    @property
    def cause(self) -> str:
        """What failures are grouped by: the rule that decided, or the kind of fault."""
        if isinstance(self.reply, Fault):
            return self.reply.kind
        return self.diagnosis.rule.id if self.diagnosis else ""


def judge(case: Case, reply: Reply) -> Outcome:
    """The outcome of a reply."""
    if isinstance(reply, Fault):
        return Outcome(case, "unanswered", reply)
    if reply.get("error") == "unsupported":
        return Outcome(case, "unsupported", reply)
    difference, unchecked = compare(case.expected, reply)
    if difference is None:
        return Outcome(case, "passed", reply, unchecked=unchecked)
    from refimpl.conformance.diagnosis import diagnose  # a passing run never loads the methods

    return Outcome(case, "failed", reply, diagnose(case, reply, difference), unchecked)


class Suspect(NamedTuple):
    """A rule, and how many of the checked cases that pin it failed."""

    rule: Rule
    failed: int
    cases: int

    @property
    def score(self) -> float:
        """Large when many of its cases fail, and few pass."""
        return self.failed**2 / self.cases


class Run(NamedTuple):
    """All that a report shows. `rerun` gives the command that runs one case again."""

    title: str
    outcomes: Sequence[Outcome]
    rerun: Callable[[Case], str]
    stale: Sequence[str] = ()
    """A complaint for each waiver that waives nothing."""
    notes: Sequence[str] = ()
    hints: Sequence[str] = ()
    """Guesses at the one mistake behind several failures."""
    suspects: Sequence[Suspect] = ()

    @property
    def counts(self) -> Counter[Status]:
        """How many cases have each status."""
        return Counter(outcome.status for outcome in self.outcomes)

    @property
    def unchecked(self) -> list[str]:
        """The optional fields that some answer left out."""
        return sorted({name for outcome in self.outcomes for name in outcome.unchecked})

    @property
    def exit_code(self) -> int:
        """3 if a case has no answer; 1 for a mismatch, a stale waiver or no pass at all; else 0."""
        counts = self.counts
        if counts["unanswered"] or counts["not run"]:
            return 3
        return 1 if counts["failed"] or self.stale or not counts["passed"] else 0


def failure_groups(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """The failures by standing and cause, with the smallest case first in each and over all."""
    groups: dict[tuple[str, str], list[Outcome]] = {}
    for outcome in sorted((o for o in outcomes if o.is_failure), key=lambda o: o.case.size):
        groups.setdefault((outcome.standing, outcome.cause), []).append(outcome)
    return list(groups.values())
