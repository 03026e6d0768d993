"""One failure in full: what differs, the input, and why we expect what we do."""

import json
from collections.abc import Iterator
from textwrap import indent, wrap
from typing import Any

from refimpl.conformance.cases import Case
from refimpl.conformance.outcomes import Outcome
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Fault
from refimpl.conformance.reports.wording import place_text, value_text
from refimpl.show.terminal import pad, printable, width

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


def headline(outcome: Outcome) -> str:
    """The failure in one line."""
    return printable("; ".join(f"{label} {text}" for label, text in facts(outcome).items()))


def failure_text(outcome: Outcome, reference: Reference, rerun: str, most: int = 10**6) -> str:
    """The failure in at most so many lines. The command is left on one, to be copied."""
    entries = [entry(label, text) for label, text in _entries(outcome, reference) if text]
    lines = "\n".join(entries).split("\n")
    if len(lines) >= most:
        lines[most - 2 :] = [entry("…", "--verbose shows the rest")]
    return "\n".join([*lines, entry("rerun", rerun)])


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
    yield from _request(case)
    if outcome.difference:
        from refimpl.conformance.diagnosis.deciding import grounds

        yield "because", grounds(outcome, reference).replace("\n\n", "\n")
        yield "working", "\n".join(map(wrapped, case.working))
        yield "catches", wrapped(case.catches)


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
