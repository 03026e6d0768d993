"""One failure in full: what differs, why we expect what we do, the input, and how to rerun it."""

import json
from collections.abc import Iterator
from textwrap import indent, wrap
from typing import Any

from refimpl.conformance.cases import Case, rules
from refimpl.conformance.outcomes import Outcome
from refimpl.conformance.replies import Fault
from refimpl.show.terminal import pad, printable, width

COLUMNS = 100
MOST_ROWS = 24
LOG_LINES = 12
_MARGIN = 12

ADVICE = {
    "crash": "",
    "time-out": "A slow command needs a larger --timeout. It must answer each line as it comes.",
    "garbage": "Write each answer as one line of JSON, and logs to standard error.",
}


def headline(outcome: Outcome) -> str:
    """The failure in one line."""
    if isinstance(outcome.reply, Fault):
        return printable(outcome.reply.message)
    found = outcome.diagnosis
    assert found is not None
    return printable(f"at {found.where}: expected {found.expected}, got {found.actual}")


def failure_text(outcome: Outcome, rerun: str) -> str:
    """The failure under its labels. The command is on one line as it is, to be copied."""
    lines = [entry(label, text) for label, text in _entries(outcome) if text]
    return "\n".join([*lines, f"{'  rerun':{_MARGIN}}{rerun}"])


def entry(label: str, text: str) -> str:
    """Lines of text, with a label in the margin."""
    return f"  {label:{_MARGIN - 2}}{indent(text, ' ' * _MARGIN)[_MARGIN:]}"


def wrapped(text: str, margin: int = _MARGIN) -> str:
    """Anyone's text, made safe to print and broken into lines."""
    lines = wrap(printable(text), COLUMNS - margin, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines)


def _entries(outcome: Outcome) -> Iterator[tuple[str, str]]:
    case, found = outcome.case, outcome.diagnosis
    yield "case", wrapped(f"{case.name} ({case.tier})")
    if isinstance(outcome.reply, Fault):
        yield "fault", wrapped(outcome.reply.message)
        log = outcome.reply.log.strip().splitlines()[-LOG_LINES:]
        yield "stderr", "\n".join(printable(line.expandtabs(4)) for line in log)
    elif found:
        from refimpl.show.explain import render

        yield "at", wrapped(found.where)
        yield "expected", wrapped(found.expected)
        yield "got", wrapped(found.actual)
        yield "because", render(found.evidence).replace("\n\n", "\n")
        yield "working", "\n".join(map(wrapped, case.working))
        yield "catches", wrapped(case.catches)
        if case.rules and (rule := rules()[case.rules[0]]) != found.rule:
            yield "made for", f"{wrapped(f'{rule.id}: {rule.statement}')}\n{rule.docs}"
    yield from _request(case)


def _request(case: Case) -> Iterator[tuple[str, str]]:
    """A valid request's table as a table, and the rest as JSON."""
    rest = dict(case.request)
    if "error" not in case.expected and (table := _table(case)):
        yield "input", table
        for name in ("op", "method", "attributes", "classes", "rows", "queries"):
            rest.pop(name, None)
        yield "declared", _json(_declared(case))
        for name, value in rest.items():
            yield name[: _MARGIN - 3], _json(value) if value else ""
    else:
        yield "request", _json(rest)


def _table(case: Case) -> str:
    try:
        names = [attribute["name"] for attribute in case.request["attributes"]]
        rows, queries = case.request["rows"], case.request.get("queries", [])
        lines = [[f"row {i}", *map(_cell, row)] for i, row in enumerate(rows[:MOST_ROWS])]
        lines += [[f"query {i}", *map(_cell, q), ""] for i, q in enumerate(queries[:MOST_ROWS])]
        lines.insert(0, ["", *map(_cell, names), "class"])
        widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    except (KeyError, TypeError, ValueError):  # a step that takes no table
        return ""
    text = ["  ".join(map(pad, line, widths)).rstrip() for line in lines]
    if len(rows) > MOST_ROWS:
        text.insert(MOST_ROWS + 1, f"… and {len(rows) - MOST_ROWS:,} more; --export gives them all")
    return "\n".join(text)


def _declared(case: Case) -> dict[str, Any]:
    """The orders that break ties and arrange the children."""
    attributes = case.request["attributes"]
    values = {each["name"]: each["values"] for each in attributes if "values" in each}
    return {**values, "(class)": case.request.get("classes")}


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_cell, value))}]"
    return "null" if value is None else printable(str(value))


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return wrapped(text if len(text) <= 8 * COLUMNS else f"{text[: 8 * COLUMNS]}…")
