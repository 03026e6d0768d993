"""The parts of an answer in a few words. Another program's answer may hold anything at all."""

import json
from typing import Any

from refimpl.conformance.compare import NAMES, Absent, Difference, Place, as_number, is_split

_LONGEST = 200


def place_text(place: Place) -> str:
    """As a program would reach it: `candidates[1].objective`."""
    steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in place]
    return "".join(steps).removeprefix(".") or "the whole answer"


def value_text(place: Place, value: Any) -> str:
    """What an answer has at a place."""
    if value is Absent:
        return "nothing: the field is missing"
    if not place:
        refusal = value.get("error") is not None
        message = f", {_plain(value['message'], True)}" if value.get("message") else ""
        return f"the error {_plain(value['error'], True)}{message}" if refusal else "an answer"
    field = _field(place)
    if place[-1] == "children" and isinstance(value, list):
        return f"{len(value)} children"
    if field in ("tree", "children") and isinstance(value, dict):
        return _node_text(value)
    return _plain(value, field in NAMES and "weights" not in place)


def is_malformed(difference: Difference) -> bool:
    """Whether the actual value is not even of the right kind."""
    place, expected, actual = difference
    if actual is Absent:
        return True
    if not place or expected is None or (actual is None and place[-1] in ("chosen", "stop")):
        return False
    if _field(place) == "children" and isinstance(place[-1], int) and actual is None:
        return False
    if isinstance(expected, (list, dict, bool)) or (
        _field(place) in NAMES and "weights" not in place
    ):
        return type(actual) is not type(expected)
    return as_number(actual) is None


def _field(place: Place) -> str:
    return next(step for step in reversed(place) if isinstance(step, str))


def _node_text(node: dict[str, Any]) -> str:
    if is_split(node):
        return f"a split on {_plain(node.get('attribute'), True)}"
    stop = f", stop {_plain(node['stop'], True)}" if node.get("stop") else ""
    return f"a leaf, label {_plain(node.get('label'), True)}{stop}"


def _plain(value: Any, is_name: bool, depth: int = 3) -> str:
    """JSON, but with no quotes around numbers, and never long."""
    if isinstance(value, (list, dict)) and not depth:
        return "…"
    if isinstance(value, list):
        text = f"[{', '.join(_plain(each, is_name, depth - 1) for each in value[:_LONGEST])}]"
    elif isinstance(value, dict):
        entries = list(value.items())[:_LONGEST]
        text = f"{{{', '.join(f'{k}: {_plain(v, k in NAMES, depth - 1)}' for k, v in entries)}}}"
    elif not is_name and as_number(value) is not None:
        text = str(value)
    else:
        text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
