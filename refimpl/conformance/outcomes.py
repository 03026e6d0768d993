"""What became of each case, and of a whole run."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from refimpl.conformance.cases import Case, Rule
from refimpl.conformance.compare import Difference, compare
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Fault, Reply

Status = Literal["passed", "failed", "unanswered", "waived", "unsupported", "not run"]
STATUSES: tuple[Status, ...] = get_args(Status)
EXACT = ("proof", "match")
"""The kinds of evidence in which a mistake gives the very differences that the program has."""


class Outcome(NamedTuple):
    """A failed case has a `difference`, and an unanswered one a fault as its `reply`.

    `reason` says why a case was waived or not run. `unchecked` names the fields that were left out.
    """

    case: Case
    status: Status
    reply: Reply | None = None
    difference: Difference | None = None
    unchecked: frozenset[str] = frozenset()
    reason: str = ""
    waivers: Sequence[str] = ()
    seconds: float = 0

    @property
    def is_failure(self) -> bool:
        """Whether this case fails the run."""
        return self.status in ("failed", "unanswered")


def judge(case: Case, reply: Reply) -> Outcome:
    """The outcome of a reply."""
    if isinstance(reply, Fault):
        return Outcome(case, "unanswered", reply)
    if reply.get("error") == "unsupported":
        return Outcome(case, "unsupported", reply)
    difference, unchecked = compare(case.expected, reply)
    return Outcome(case, "failed" if difference else "passed", reply, difference, unchecked)


class Cause(NamedTuple):
    """A broken rule, or None where there was no answer, and its failures, smallest first.

    The `evidence` is "proof", "match", "pattern", "decision" or the kind of fault. `readings` names
    those under which the failures pass. `shrunk` is the first failure, made smaller.
    """

    rule: Rule | None
    evidence: str
    mistake: str
    failures: Sequence[Outcome]
    readings: Sequence[str] = ()
    shrunk: Outcome | None = None


class Run(NamedTuple):
    """All that a report shows. `rerun` gives the command for one case, or for all under readings.

    `due` has, for each method that this run can pass, the cases that need an answer.
    """

    title: str
    reference: Reference
    outcomes: Sequence[Outcome]
    causes: Sequence[Cause]
    rerun: Callable[[Case | None, Sequence[str]], str]
    due: Mapping[str, Collection[str]] = {}
    no_skips: bool = False
    stale: Sequence[str] = ()
    notes: Sequence[str] = ()

    @property
    def counts(self) -> Counter[Status]:
        """How many cases have each status."""
        return Counter(outcome.status for outcome in self.outcomes)

    @property
    def unchecked(self) -> list[str]:
        """The optional fields that some answer left out."""
        return sorted({*outcome.unchecked for outcome in self.outcomes})

    @property
    def methods(self) -> list[str]:
        """Those that passed: all that is due was answered, and no case of theirs failed."""
        lacking = {o.case.name for o in self.outcomes if o.status == "unsupported"}
        failing = {o.case.method for o in self.outcomes if o.is_failure or o.status == "not run"}
        passing = {o.case.method for o in self.outcomes if o.status == "passed"} - failing
        return [m for m, due in self.due.items() if m in passing and lacking.isdisjoint(due)]

    def problems(self) -> Iterator[str]:
        """What fails the run as a whole."""
        yield from self.stale
        if self.no_skips and (skipped := self.counts["unsupported"]):
            yield f"--no-skips forbids `unsupported`, which was the answer to {skipped:,}."
        if self.causes:
            return
        if not self.counts["passed"]:
            yield "No case passed, and a run that confirms nothing fails."
        elif self.due and not self.methods:
            yield (
                "No method has all its valid `fit` cases with default parameters answered. "
                "To check less than a method, choose the cases with --op, --step, --rule or --case."
            )

    @property
    def exit_code(self) -> int:
        """3 if a case has no answer; 1 for a mismatch or any other problem; else 0."""
        counts = self.counts
        if counts["unanswered"] or counts["not run"]:
            return 3
        return 1 if counts["failed"] or any(self.problems()) else 0
