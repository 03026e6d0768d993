"""The report as JSON."""

import json

from refimpl.conformance.cases import Json, suite
from refimpl.conformance.outcomes import STATUSES, Cause, Outcome, Run
from refimpl.conformance.replies import Fault
from refimpl.conformance.reports.failure import facts


def json_report(run: Run) -> str:
    """The counts, the diagnosis, and an entry for every case."""
    causes = {failure.case.name: cause for cause in run.causes for failure in cause.failures}
    report = {
        "suite": suite()["version"],
        "exit_code": run.exit_code,
        "counts": {status: run.counts[status] for status in STATUSES},
        "methods": run.methods,
        "diagnosis": [_cause(cause) for cause in run.causes if cause.rule],
        "unchecked": run.unchecked,
        "notes": run.notes,
        "problems": list(run.problems()),
        "cases": [_entry(run, each, causes.get(each.case.name)) for each in run.outcomes],
    }
    return json.dumps(report, indent=2)


def _rule(cause: Cause) -> Json:
    rule = cause.rule
    return {"rule": rule.id, "standing": rule.standing, "docs": rule.link} if rule else {}


def _cause(cause: Cause) -> Json:
    return _rule(cause) | {
        "evidence": cause.evidence,
        "mistake": cause.mistake,
        "readings": cause.readings,
        "smallest": (cause.shrunk or cause.failures[0]).case.name,
        "explains": [failure.case.name for failure in cause.failures],
    }


def _entry(run: Run, outcome: Outcome, cause: Cause | None) -> Json:
    case = outcome.case
    entry: Json = {"name": case.name, "method": case.method, "tier": case.tier}
    entry |= {"status": outcome.status, "changed": case.changed, "reason": outcome.reason}
    if isinstance(outcome.reply, Fault):
        kind, message, log = outcome.reply
        entry |= {"fault": kind, "message": message, "stderr": log}
    if outcome.difference:
        entry |= dict(zip(("where", "expected", "actual"), facts(outcome).values(), strict=True))
        entry["place"] = outcome.difference.place
    return entry | _rule(cause) | {"rerun": run.rerun(case, ())} if cause else entry
