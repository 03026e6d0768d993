"""One failure in full: what differs, the input, and why we expect what we do."""

import json
from collections.abc import Iterator
from textwrap import dedent, indent, wrap
from typing import Any

from refimpl.conformance.cases import Json
from refimpl.conformance.diagnosis.deciding import fitted
from refimpl.conformance.outcomes import Outcome, Run
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Fault
from refimpl.conformance.reports.wording import place_text, value_text
from refimpl.protocol.requests import read_queries
from refimpl.show.explain import explain_queries
from refimpl.show.explain.document import Grid
from refimpl.show.explain.nodes import what_decided
from refimpl.show.explain.plain import render
from refimpl.show.explain.teacher import teacher_of
from refimpl.show.terminal import printable

COLUMNS = 100
MOST_ROWS = 24
LOG_LINES = 12
_MARGIN = 12


def facts(outcome: Outcome) -> dict[str, str]:
    """What went wrong, by label."""
    if isinstance(outcome.reply, Fault):
        return {"fault": outcome.reply.message}
    difference = outcome.difference
    assert difference is not None
    place, expected, actual = difference
    return {
        "at": place_text(outcome.case, place),
        "expected": value_text(difference, expected),
        "got": value_text(difference, actual),
    }


def failure_text(run: Run, outcome: Outcome, most: int = 10**6) -> str:
    """The failure in at most so many lines. The command is left on one, to be copied."""
    entries = [entry(label, text) for label, text in _entries(outcome, run.reference) if text]
    lines = "\n".join(entries).split("\n")
    if len(lines) >= most:
        lines[most - 2 :] = [entry("…", "--verbose shows the rest")]
    return "\n".join([*lines, entry("rerun", run.rerun(outcome.case, ()))])


def entry(label: str, text: str) -> str:
    """Lines of text, with a label in the margin."""
    return f"  {label:{_MARGIN - 2}}{indent(text, ' ' * _MARGIN)[_MARGIN:]}"


def wrapped(text: str, margin: int = _MARGIN) -> str:
    """Anyone's text, made safe to print and broken into lines."""
    lines = wrap(printable(text), COLUMNS - margin, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines)


def _entries(outcome: Outcome, reference: Reference) -> Iterator[tuple[str, str]]:
    case = outcome.case
    yield "case", wrapped(case.name + f" ({case.tier})" * bool(case.tier))
    yield from ((label, wrapped(text)) for label, text in facts(outcome).items())
    if isinstance(outcome.reply, Fault):
        log = outcome.reply.log.strip().splitlines()[-LOG_LINES:]
        yield "stderr", "\n".join(printable(line.expandtabs(4)) for line in log)
    if "tree" in case.expected:
        yield "input", _table(case.request)
        yield "params", _json(params) if (params := case.request.get("params")) else ""
    else:
        yield "request", _json(case.request)
    if outcome.difference:
        yield "because", _grounds(outcome, reference).replace("\n\n", "\n")
        yield "working", "\n".join(map(wrapped, case.working))
        yield "catches", wrapped(case.catches)


def _table(request: Json) -> str:
    """The rows and queries, under the declared orders that break ties and arrange the children."""
    columns = [*request["attributes"], {"name": "class", "values": request["classes"]}]
    header = [f"{each['name']} {_cell(each.get('values', ''))}"[:30] for each in columns]
    rows = [[f"row {i}", *map(_cell, row)] for i, row in enumerate(request["rows"])]
    asked = [[f"query {i}", *map(_cell, q), ""] for i, q in enumerate(request.get("queries", ()))]
    text = render([Grid(["", *header], rows[:MOST_ROWS] + asked[:MOST_ROWS])])
    more = f"\n  … {len(rows):,} rows in all; --export gives them" * (len(rows) > MOST_ROWS)
    return dedent(text + more)


def _grounds(failure: Outcome, reference: Reference) -> str:
    """Why we expect what we do, as `explain` would put it."""
    assert failure.difference is not None
    place, (model, node) = failure.difference.place, fitted(failure, reference)
    if node:
        return render(what_decided(teacher_of(model), node))
    if model and place[:1] == ("predictions",) and place[2:]:
        query = read_queries(failure.case.request, model.schema)[int(place[1])]
        return explain_queries(model, [query]).split("\n", 2)[2]
    return render(teacher_of(model).introduction()) if model and place[:1] == ("selected",) else ""


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_cell, value))}]"
    return "null" if value is None else str(value)


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return wrapped(text if len(text) <= 8 * COLUMNS else f"{text[: 8 * COLUMNS]}…")
