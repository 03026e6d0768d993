"""The report as JSON."""

import json

from refimpl.conformance.cases import Json, suite
from refimpl.conformance.outcomes import STATUSES, Outcome, Run
from refimpl.conformance.replies import Fault
from refimpl.conformance.reports.failure import failure_text


def json_report(run: Run) -> str:
    """The counts, and an entry for every case."""
    report = {
        "suite": suite()["version"],
        "exit_code": run.exit_code,
        "counts": {status: run.counts[status] for status in STATUSES},
        "unchecked": run.unchecked,
        "hints": run.hints,
        "suspects": [{"rule": r.id, "failed": failed, "of": n} for r, failed, n in run.suspects],
        "notes": run.notes,
        "stale": run.stale,
        "cases": [_entry(run, outcome) for outcome in run.outcomes],
    }
    return json.dumps(report, indent=2)


def _entry(run: Run, outcome: Outcome) -> Json:
    case, found = outcome.case, outcome.diagnosis
    entry: Json = {"name": case.name, "method": case.method, "tier": case.tier}
    entry["status"] = outcome.status
    if outcome.reason:
        entry["reason"] = outcome.reason
    if isinstance(outcome.reply, Fault):
        kind, message, log = outcome.reply
        entry |= {"fault": kind, "message": message, "stderr": log}
    if found:
        entry |= {"rule": found.rule.id, "standing": found.standing, "docs": found.rule.docs}
        entry |= {"place": found.difference.place, "where": found.where}
        entry |= {"expected": found.expected, "actual": found.actual}
    if outcome.is_failure:
        entry["rerun"] = run.rerun(case)
        entry["text"] = failure_text(outcome, entry["rerun"])
    return entry
