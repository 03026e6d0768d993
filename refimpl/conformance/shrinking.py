"""Makes a failing request smaller for as long as it keeps failing in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any

from refimpl.conformance.cases import Json
from refimpl.conformance.outcomes import Outcome, judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.runner import Ask
from refimpl.core.errors import InvalidRequest


def shrunk(
    failure: Outcome, ask: Ask, is_alike: Callable[[Outcome], bool], ours: Reference, seconds: float
) -> Outcome:
    """A like failure from which none of the steps below can be taken, unless time runs out."""
    deadline, before = monotonic() + seconds, None

    def failing(request: Json) -> Outcome | None:
        with suppress(InvalidRequest):  # such as a cost for a class that is gone
            case = ours.case(failure.case.name, request)
            if "tree" in case.expected and case.size < failure.case.size:
                return outcome if is_alike(outcome := judge(case, ask(case))) else None
        return None

    while failure is not before:
        before = failure
        for simpler in _STEPS:
            tried = 0
            while request := next(islice(simpler(failure.case.request), tried, None), None):
                if monotonic() > deadline:
                    return failure
                smaller = failing(request)
                tried = 0 if smaller and simpler is _halves else tried + (not smaller)
                failure = smaller or failure
    return failure


def _without(items: list[Any], start: int, count: int = 1) -> list[Any]:
    return items[:start] + items[start + count :]


def _fewer(key: str, request: Json) -> Iterator[Json]:
    """Without all the rows or queries, then half of them, and so on down to single ones."""
    count = len(items := request[key])
    while count:
        for start in range(0, len(items), count):
            yield request | {key: _without(items, start, count)}
        count //= 2


def _halves(request: Json) -> Iterator[Json]:
    """The few largest cuts of the rows come first, since they make every later try cheaper."""
    return islice(_fewer("rows", request), 15)


def _fewer_attributes(request: Json) -> Iterator[Json]:
    attributes, params = request["attributes"], request["params"]
    for i in range(len(attributes)) if len(attributes) > 1 else ():
        tests = {n: t for n, t in params.get("tests", {}).items() if n != attributes[i]["name"]}
        less = {key: [_without(row, i) for row in request[key]] for key in ("rows", "queries")}
        less["params"] = params | {"tests": tests} if "tests" in params else params
        yield request | less | {"attributes": _without(attributes, i)}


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


_rows, _queries = partial(_fewer, "rows"), partial(_fewer, "queries")
_STEPS = (_halves, _fewer_attributes, _queries, _rows, _fewer_params, _fewer_declarations)
