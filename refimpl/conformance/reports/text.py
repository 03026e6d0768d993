"""The report for people. Failures come under their rule, and rules under their standing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from refimpl.conformance.outcomes import STATUSES, Outcome, Run, failure_groups
from refimpl.conformance.reports.failure import ADVICE, entry, failure_text, headline, wrapped
from refimpl.show.terminal import printable

HEADINGS = {
    "": "Gives no answer",
    "protocol": "Breaks the protocol",
    "claim": "Contradicts the claim",
    "standard": "Departs from the standard formula",
    "reading": "Differs from our reading (the patent's own rule may differ from ours)",
    "extension": "Differs from our extension (which is not in the patent)",
}
"""By a failure's standing, in the order of the report."""
MOST_NAMED = 5


def text_report(run: Run, verbose: bool = False) -> str:
    """With `verbose`, every failure is shown in full, and not only the smallest of each rule."""
    parts, groups = [], failure_groups(run.outcomes)
    for standing, heading in HEADINGS.items():
        if own := [group for group in groups if group[0].standing == standing]:
            parts.append(f"{heading}\n{'═' * len(heading)}")
            parts += [part for group in own for part in _group(run, group, verbose)]
    if verbose:
        parts.append("\n".join(_set_aside(run.outcomes)))
    parts += [_table(run), _causes(groups), _suspects(run), "\n".join(_remarks(run)), verdict(run)]
    return "\n\n".join(filter(None, parts))


def verdict(run: Run) -> str:
    """The last line."""
    counts = run.counts
    figures = [f"{counts[s]:,} {s}" for s in STATUSES if counts[s] or s == "passed"]
    figures += [f"{len(run.stale)} stale in the known failures"] * bool(run.stale)
    return f"{'FAIL' if run.exit_code else 'PASS'}: {', '.join(figures)} ({printable(run.title)})"


def _group(run: Run, group: Sequence[Outcome], verbose: bool) -> Iterator[str]:
    first, *others = group
    title = f"{first.cause}: {_cases(len(group))}"
    if first.diagnosis:
        rule = first.diagnosis.rule
        about = f"{wrapped(rule.statement, 2)}\n{rule.docs}  (step: {rule.step}; {rule.standing})"
    else:
        about = ADVICE[first.cause]
    yield f"{title}\n{indent(about, '  ')}".rstrip()
    for outcome in group if verbose else [first]:
        yield failure_text(outcome, run.rerun(outcome.case))
    if others and not verbose:
        named = [_mention(outcome) for outcome in others[:MOST_NAMED]]
        named += [f"… and {len(others) - MOST_NAMED:,} more; --verbose shows them"] * (
            len(others) > MOST_NAMED
        )
        yield entry("also", "\n".join(named))


def _mention(outcome: Outcome) -> str:
    case = outcome.case
    about = case.catches if outcome.diagnosis and case.catches else headline(outcome)
    return wrapped(f"{case.name}: {about}", 14).replace("\n", "\n  ")


def _set_aside(outcomes: Sequence[Outcome]) -> Iterator[str]:
    for case, status, *_, reason in outcomes:
        if status in ("waived", "unsupported"):
            yield printable(f"{status}: {case.name}{f' ({reason})' * bool(reason)}")


def _table(run: Run) -> str:
    """The counts by method."""
    counts = Counter((printable(o.case.method), o.status) for o in run.outcomes)
    statuses = [s for s in STATUSES if run.counts[s] or s in ("passed", "failed")]
    lines = [f"{'':14}" + "".join(f"  {status}" for status in statuses)]
    for method in sorted({method for method, _ in counts}):
        cells = [f"{counts[method, status]:{len(status) + 2},}" for status in statuses]
        lines.append(f"{method:14}{''.join(cells)}")
    return "\n".join(lines)


def _causes(groups: Sequence[Sequence[Outcome]]) -> str:
    """A long report's groups again, at a glance."""
    lines = [
        f"  {len(group):4,}  {group[0].cause}{f' ({standing})' * bool(standing)}"
        for standing in HEADINGS
        for group in groups
        if group[0].standing == standing
    ]
    return "\n".join(["Failures by cause:", *lines]) if len(groups) > 1 else ""


def _suspects(run: Run) -> str:
    lines = [
        f"  {rule.id}, {failed} of {cases}\n{indent(wrapped(rule.statement, 6), ' ' * 6)}"
        for rule, failed, cases in run.suspects
    ]
    return "\n".join(["Rules whose cases fail most:", *lines]) if lines else ""


def _remarks(run: Run) -> Iterator[str]:
    remarks = [f"Hint: {hint}" for hint in run.hints]
    remarks += [f"Note: {note}" for note in run.notes]
    remarks += [f"Stale: {complaint}." for complaint in run.stale]
    not_run = Counter(outcome.reason for outcome in run.outcomes if outcome.status == "not run")
    remarks += [f"Not run: {_cases(n)}, since {reason}." for reason, n in not_run.items()]
    accepts_too_much = any(o.is_failure and "error" in o.case.expected for o in run.outcomes)
    if accepts_too_much and run.counts["passed"]:
        remarks.append("If your program does not check its input, use --valid-only.")
    if run.unchecked:
        remarks.append(f"Not checked where it was left out: {', '.join(run.unchecked)}.")
    if not run.counts["passed"] and not any(outcome.is_failure for outcome in run.outcomes):
        remarks.append("No case passed, and a run that confirms nothing fails.")
    return (wrapped(remark, 2).replace("\n", "\n  ") for remark in remarks)


def _cases(number: int) -> str:
    return f"{number:,} case{'s' * (number != 1)}"
