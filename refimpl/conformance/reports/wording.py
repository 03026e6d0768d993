"""The parts of an answer in a few words. Another program's answer may hold anything at all."""

import json
import re
from itertools import pairwise
from typing import Any

from refimpl.conformance.cases import Case, Json
from refimpl.conformance.compare import (
    NAMES,
    Absent,
    Difference,
    Place,
    as_number,
    is_split,
)

_LONGEST = 200


def place_text(case: Case, place: Place) -> str:
    """A node by the way to it; any other place as a program reaches it: `candidates[1].gain`."""
    way = ""
    if place[:1] == ("tree",):
        node, place, conditions = case.expected["tree"], place[1:], []
        while len(place) > 1 and place[0] == "children":
            conditions.append(_condition(case, node, int(place[1])))
            node, place = node["children"][place[1]], place[2:]
        way = f"the node {', '.join(conditions)}" if conditions else "the root"
        if node and "counts" in node and place[:1] != ("counts",):
            counts = zip(node["counts"], case.request.get("classes", ()), strict=False)
            held = [f"{_short(count)} {name}" for count, name in counts if count != "0"]
            way += f" ({', '.join(held) or 'empty'})"
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return ": ".join(filter(None, [way, steps.removeprefix(".")])) or "the whole answer"


def value_text(difference: Difference, value: Any) -> str:
    """What one of the two answers has at the place where they differ."""
    if isinstance(value, Absent):
        slip = f"; {_plain(value.misspelt, True)} looks like a misspelling" * bool(value.misspelt)
        return f"nothing: the field is missing{slip}"
    if not difference.place:
        refusal = value.get("error") is not None
        message = f", {_plain(value['message'], True)}" if value.get("message") else ""
        return f"the error {_plain(value['error'], True)}{message}" if refusal else "an answer"
    if difference.place[-1] == "children" and isinstance(value, list):
        return f"{len(value)} children"
    if difference.field in ("tree", "children") and isinstance(value, dict):
        return _node_text(value)
    return _plain(value, difference.field in NAMES)


def _condition(case: Case, node: Json, branch: int) -> str:
    name, cuts = node.get("attribute"), list(map(_short, node.get("cuts", ())))
    declared = [a for a in case.request.get("attributes", ()) if a.get("name") == name]
    tests = [f"= {value}" for each in declared for value in each.get("values", ())]
    if cuts:
        between = [f"in ({low}, {high}]" for low, high in pairwise(cuts)]
        tests = [f"≤ {cuts[0]}", *between, f"> {cuts[-1]}"]
    return f"{name} {tests[branch] if branch < len(tests) else 'is missing'}"


def _short(numeral: object) -> str:
    """A fraction as a decimal, if that is short and exact."""
    decimal = str(as_number(numeral) or numeral)
    return decimal if len(decimal) < 20 else str(numeral)


def _node_text(node: dict[str, Any]) -> str:
    if is_split(node):
        return f"a split on {_plain(node.get('attribute'), True)}"
    stop = f", stop {_plain(node['stop'], True)}" if node.get("stop") else ""
    return f"a leaf, label {_plain(node.get('label'), True)}{stop}"


def _plain(value: Any, is_name: bool) -> str:
    """JSON, but with no quotes around numbers, and never long."""
    text = json.dumps(value, ensure_ascii=False)[: _LONGEST + 1]
    text = text if is_name else re.sub(r'"([-+./0-9e]+)"', lambda found: _short(found[1]), text)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
