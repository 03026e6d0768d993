"""Puts the cases to a command. A fault costs one case, until faults show that more is futile."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from time import perf_counter

from refimpl.conformance.cases import Case
from refimpl.conformance.outcomes import Outcome, judge
from refimpl.conformance.replies import Fault, Reply

TIME_OUTS_IN_A_ROW = 3
"""After so many on one kind of request, the rest of that kind is not run."""
TIME_OUTS_AT_THE_START = 4
FAULTS_AT_THE_START = 20
"""After so many of either with no answer yet, nothing more is run."""

Ask = Callable[[Case], Reply]


def run_cases(cases: Sequence[Case], ask: Ask) -> Iterator[Outcome]:
    """Each case's outcome, as soon as it is known."""
    in_a_row: Counter[str] = Counter()
    answers = faults = 0
    for case in _in_turns(cases):
        kind = _kind(case)
        hopeless = faults >= FAULTS_AT_THE_START or in_a_row.total() >= TIME_OUTS_AT_THE_START
        if hopeless and not answers:
            yield Outcome(case, "not run", reason=f"none of the first {faults} got an answer")
        elif in_a_row[kind] >= TIME_OUTS_IN_A_ROW:
            reason = f"{TIME_OUTS_IN_A_ROW} {kind} in a row timed out"
            yield Outcome(case, "not run", reason=reason)
        else:
            start = perf_counter()
            reply = ask(case)
            seconds = perf_counter() - start
            if isinstance(reply, Fault):
                faults += 1
                in_a_row[kind] += reply.kind == "time-out"
            else:
                answers += 1
                in_a_row[kind] = 0
            yield judge(case, reply)._replace(seconds=seconds)


def _kind(case: Case) -> str:
    """Requests that a command is likely to handle, or not to, all alike."""
    if "error" in case.expected:
        return "requests that must be refused"
    return f"{case.method} fits" if case.request.get("op") == "fit" else "single steps"


def _in_turns(cases: Sequence[Case]) -> list[Case]:
    """The kinds take turns, fits first, so that a partial implementation soon meets its own."""
    kinds: dict[str, list[Case]] = {}
    for case in sorted(cases, key=lambda case: ("tree" not in case.expected, case.size)):
        kinds.setdefault(_kind(case), []).append(case)
    return [case for turn in zip_longest(*kinds.values()) for case in turn if case]
