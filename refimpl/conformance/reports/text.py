"""The report for people: the likeliest cause first, and all of it on one screen."""

from collections import Counter
from collections.abc import Iterator

from refimpl.conformance.outcomes import STATUSES, Cause, Run
from refimpl.conformance.reports.failure import entry, facts, failure_text, wrapped
from refimpl.show.terminal import printable

MOST_LINES = 40
MOST_CAUSES = 4

DOUBTS = {"match": "Fails just like: ", "pattern": "Not proved. The nearest that we know: "}
STANDINGS = {
    "protocol": "breaks the protocol",
    "claim": "contradicts the claim",
    "standard": "departs from the standard formula",
    "reading": "differs from our reading; the patent's own rule may differ from ours",
    "extension": "differs from our extension, which is not in the patent",
}


def text_report(run: Run, verbose: bool = False) -> str:
    """With `verbose`, every cause and every failure is shown in full."""
    ending = "\n".join([*_remarks(run), verdict(run)])
    if verbose or not run.causes:
        parts = []
        for cause in run.causes:
            shown = [each for each in [cause.shrunk, *cause.failures] if each]
            parts += [_heading(run, cause), *[failure_text(run, each) for each in shown]]
        aside = [o for o in run.outcomes if verbose and o.status in ("waived", "unsupported")]
        parts.append("\n".join(f"{o.status}: {printable(o.case.name)}  {o.reason}" for o in aside))
        return "\n\n".join(filter(None, [*parts, ending]))

    first, *others = run.causes
    more = [f"Then {_title(run, cause)}" for cause in others[: MOST_CAUSES - 1]]
    if unnamed := len(others) - len(more):
        more.append(f"… and {unnamed:,} more; --verbose shows them")
    opening, ending = _heading(run, first), "\n".join([*more, ending])
    room = MOST_LINES - len(f"{opening}\n\n\n{ending}".split("\n"))
    smallest = failure_text(run, first.shrunk or first.failures[0], max(room, 6))
    return f"{opening}\n\n{smallest}\n\n{ending}"


def verdict(run: Run) -> str:
    """The last line."""
    counts = run.counts
    figures = ", ".join(f"{counts[s]:,} {s}" for s in STATUSES if counts[s] or s == "passed")
    methods = f"; methods passed: {', '.join(run.methods) or 'none'}" * bool(run.due)
    return f"{'FAIL' if run.exit_code else 'PASS'}: {figures}{methods} ({printable(run.title)})"


def _title(run: Run, cause: Cause) -> str:
    total = sum(outcome.is_failure for outcome in run.outcomes)
    part = f"{len(cause.failures):,} of {total:,} failure{'s' * (total != 1)}"
    return f"{cause.rule.id if cause.rule else cause.evidence}, which explains {part}"


def _heading(run: Run, cause: Cause) -> str:
    rule, opening = cause.rule, "Likeliest cause:" if cause is run.causes[0] else "Then"
    texts = {"advice": cause.mistake}
    if rule:
        texts = {"rule": rule.statement, "mistake": DOUBTS.get(cause.evidence, "") + cause.mistake}
        texts |= {"standing": f"Your program {STANDINGS[rule.standing]}.", "docs": rule.link}
    if cause.shrunk and not (whole := cause.failures[0]).case.name.startswith("random/"):
        texts |= {"data": whole.case.name, **facts(whole)}
    entries = [entry(label, wrapped(text)) for label, text in texts.items() if text]
    if cause is run.causes[0] and all(each.readings for each in run.causes):
        readings = [*each.readings for each in run.causes]
        entries.append(entry("no bug", "Named readings explain every failure. This passes:"))
        entries.append(entry("", run.rerun(None, readings)))
    return "\n".join([f"{opening} {_title(run, cause)}", *entries])


def _remarks(run: Run) -> Iterator[str]:
    remarks = [*[f"Note: {note}" for note in run.notes], *run.problems()]
    not_run = Counter(outcome.reason for outcome in run.outcomes if outcome.status == "not run")
    remarks += [f"Not run: {number:,}, since {reason}." for reason, number in not_run.items()]
    accepts_too_much = any(o.is_failure and "error" in o.case.expected for o in run.outcomes)
    if accepts_too_much and run.counts["passed"]:
        remarks.append("If your program does not check its input, use --valid-only.")
    if run.unchecked:
        remarks.append(f"Not checked where it was left out: {', '.join(run.unchecked)}.")
    return (wrapped(remark, 2).replace("\n", "\n  ") for remark in remarks)
