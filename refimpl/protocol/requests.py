"""Reading the parts of a request."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from refimpl import methods
from refimpl.core.errors import InvalidData, InvalidRequest, quoted, within
from refimpl.core.limits import MAX_DIGITS
from refimpl.core.numerals import NUMERAL
from refimpl.core.schema import KINDS, Attribute, Schema, Value
from refimpl.core.steps import Reading, Steps
from refimpl.core.table import Table
from refimpl.model import steps_for

Request = Mapping[str, Any]

_TYPE_NAMES: dict[type, str] = {list: "a list", dict: "an object", str: "a string"}


def parse(line: str | bytes) -> Any:
    """A line of JSON. A number with a point or an exponent stays text, so nothing rounds it."""
    try:
        return json.loads(line, parse_float=str, parse_constant=str, parse_int=_integer)
    except RecursionError:
        raise InvalidRequest("the line is nested too deeply") from None
    except ValueError as error:
        raise InvalidRequest(f"the line is not JSON: {error}") from None


def _integer(text: str) -> int | str:
    return int(text) if len(text) <= MAX_DIGITS else text


def expect[T](value: object, kind: type[T], what: str) -> T:
    """The value, if it is of the JSON type that the protocol asks for."""
    if not isinstance(value, kind):
        raise InvalidRequest(f"{what} must be {_TYPE_NAMES[kind]}, not {quoted(value)}")
    return value


def field[T](request: Request, name: str, kind: type[T], default: T | None = None) -> T:
    """One field of an object. With no default, it must be there."""
    if name not in request and default is None:
        raise InvalidRequest(f"the field {quoted(name)} is missing")
    return expect(request.get(name, default), kind, quoted(name))


def only_fields(request: Request, known: Collection[str]) -> None:
    """Refuse an unknown field, which may be a misspelt one that would otherwise go unnoticed."""
    for name in request:
        InvalidRequest.unless_among(name, known, "unknown field")


def read_names(request: Request, name: str) -> tuple[str, ...]:
    """A field that lists names."""
    return tuple(expect(x, str, f"each of {quoted(name)}") for x in field(request, name, list))


def read_schema(request: Request) -> Schema:
    """The `attributes` and `classes`."""
    attributes = map(_read_attribute, field(request, "attributes", list))
    return Schema(attributes, read_names(request, "classes"))


def _read_attribute(given: object) -> Attribute:
    attribute: Any = expect(given, dict, "an attribute")
    name, kind = field(attribute, "name", str), attribute.get("kind")
    InvalidRequest.unless_among(kind, KINDS, f"{quoted(name)} has the kind")
    only_fields(attribute, ("name", "kind", "values") if kind == "nominal" else ("name", "kind"))
    return Attribute(name, kind, read_names(attribute, "values") if kind == "nominal" else ())


def read_params(request: Request, steps: Steps) -> Any:
    """The `Settings` of the request's method. The `params` name no reading."""
    kind = methods.package(steps.method).Model
    return kind.read_settings(field(request, "params", dict, {}), steps)


def read_training(request: Request, steps: Steps) -> tuple[Table, Any]:
    """The table and the `Settings`, refused as the method's `fit` would refuse them."""
    schema = read_schema(request)
    rows = [expect(row, list, "each row") for row in field(request, "rows", list)]
    table = Table(schema, rows)
    for number in table.row_numbers if schema.has_intervals else ():
        _refuse_spelled(schema, rows[number], f"row {number}")
    return methods.package(steps.method).Model.checked(table), read_params(request, steps)


def read_queries(request: Request, schema: Schema) -> list[tuple[Value, ...]]:
    """The `queries`, of which there may be none."""
    queries = []
    for number, given in enumerate(field(request, "queries", list, [])):
        query = expect(given, list, "each query")
        queries.append(within(f"query {number}", schema.read_query, query, data=True))
        _refuse_spelled(schema, query, f"query {number}")
    return queries


def fit_request(request: Request, readings: Sequence[Reading] = ()) -> methods.AnyModel:
    """The model that the `method` makes of the table and the `params`."""
    kind = methods.package(field(request, "method", str)).Model
    steps = steps_for(kind.method, readings)
    model: methods.AnyModel = kind.learn(*read_training(request, steps), steps)
    return model


def _refuse_spelled(schema: Schema, cells: Sequence[object], place: str) -> None:
    """Spellings such as `1..3` are for files. In a request an interval is a JSON list."""
    for (name, kind, _), cell in zip(schema.attributes, cells, strict=False):
        if kind == "uncertain" and isinstance(cell, str) and not NUMERAL.fullmatch(cell):
            raise InvalidData(f"{place}, column {quoted(name)}: {quoted(cell)} is not a number")
