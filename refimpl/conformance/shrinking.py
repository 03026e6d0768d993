"""Makes a failing request smaller for as long as it keeps failing in the same way."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import islice
from time import monotonic
from typing import Any

from refimpl.conformance.cases import Json, Rule
from refimpl.conformance.outcomes import Outcome, judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.runner import Ask


def shrunk(
    failure: Outcome, ask: Ask, is_alike: Callable[[Outcome], bool], ours: Reference, seconds: float
) -> Outcome:
    """A like failure from which none of the steps below can be taken, unless time runs out."""
    deadline, before = monotonic() + seconds, None
    while failure is not before:
        before = failure
        for simpler in _STEPS:
            tried = 0
            while request := next(islice(simpler(failure.case.request), tried, None), None):
                if monotonic() > deadline:
                    return failure
                case = ours.case(failure.case.name, request)
                if "error" not in case.expected and is_alike(outcome := judge(case, ask(case))):
                    failure = outcome
                else:
                    tried += 1
    return failure


def filed(failure: Outcome, rule: Rule, tier: str) -> Outcome:
    """The failure as a case of this rule, and named for its request, so that it replaces none."""
    case = failure.case._replace(
        name=f"shrunk/{failure.case.method}-{sha256(failure.case.line.encode()).hexdigest()[:8]}",
        step=rule.step,
        rules=[rule.id],
        standing=[rule.standing],
        tier=tier,
        catches=f"It was shrunk from {failure.case.name}.",
        docs=rule.docs,
    )
    return failure._replace(case=case)


def _without(items: list[Any], start: int, count: int = 1) -> list[Any]:
    return items[:start] + items[start + count :]


def _fewer_queries(request: Json) -> Iterator[Json]:
    for i in range(len(request["queries"])):
        yield request | {"queries": _without(request["queries"], i)}


def _fewer_attributes(request: Json) -> Iterator[Json]:
    for i, attribute in enumerate(request["attributes"]):
        params = dict(request["params"])
        if "tests" in params:
            params["tests"] = {n: t for n, t in params["tests"].items() if n != attribute["name"]}
        tables = {key: [_without(row, i) for row in request[key]] for key in ("rows", "queries")}
        if len(request["attributes"]) > 1:
            yield (
                request
                | tables
                | {"attributes": _without(request["attributes"], i), "params": params}
            )


def _fewer_rows(request: Json) -> Iterator[Json]:
    """Half of the rows, then quarters, and so on down to single ones."""
    rows = request["rows"]
    count = len(rows) // 2
    while count:
        for start in range(0, len(rows), count):
            yield request | {"rows": _without(rows, start, count)}
        count //= 2


def _fewer_pairs_of_rows(request: Json) -> Iterator[Json]:
    """A tie often survives the loss of two rows, but not of one."""
    rows = request["rows"]
    for second in range(len(rows)) if len(rows) <= 12 else ():
        for first in range(second - 1):
            yield request | {"rows": _without(_without(rows, second), first)}


def _fewer_params(request: Json) -> Iterator[Json]:
    return (request | {"params": params} for params in _less_one_entry(request["params"]))


def _less_one_entry(table: Json) -> Iterator[Json]:
    for name, value in table.items():
        yield {other: table[other] for other in table if other != name}
        if isinstance(value, dict):
            yield from (table | {name: less} for less in _less_one_entry(value))
        elif isinstance(value, list):
            yield from (table | {name: _without(value, i)} for i in range(len(value)))


def _fewer_declarations(request: Json) -> Iterator[Json]:
    """Classes and nominal values that no row has."""
    *columns, labels = zip(*request["rows"], strict=True)
    for i, name in enumerate(request["classes"]):
        if name not in labels:
            yield request | {"classes": _without(request["classes"], i)}
    for a, attribute in enumerate(request["attributes"]):
        for i, value in enumerate(values := attribute.get("values", [])):
            if value not in columns[a] and len(values) > 1:
                attributes = list(request["attributes"])
                attributes[a] = attribute | {"values": _without(values, i)}
                yield request | {"attributes": attributes}


def _plainer_values(request: Json) -> Iterator[Json]:
    """An interval in place of pieces, and a number in place of an interval."""
    for key in ("rows", "queries"):
        for r, row in enumerate(request[key]):
            for c, cell in enumerate(row):
                if isinstance(cell, list):
                    plainer = cell[0][:2] if isinstance(cell[0], list) else cell[0]
                    table = list(request[key])
                    table[r] = [*row[:c], plainer, *row[c + 1 :]]
                    yield request | {key: table}


_STEPS = (
    _fewer_queries,
    _fewer_attributes,
    _fewer_rows,
    _fewer_params,
    _fewer_declarations,
    _plainer_values,
    _fewer_pairs_of_rows,
)
