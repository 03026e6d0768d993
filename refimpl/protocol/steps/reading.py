"""Reading the fields that step requests share."""

from typing import Any

from refimpl import methods
from refimpl.core.errors import InvalidData, RefimplError, quoted
from refimpl.core.numerals import read_number, show_value
from refimpl.core.parameters import read_settings
from refimpl.core.table import Table
from refimpl.exact import Rational
from refimpl.protocol.requests import Request, expect, field, read_table


def number(value: object, name: str) -> Rational:
    """A number that was given in the field of this name."""
    try:
        return read_number(value)
    except RefimplError as error:
        raise type(error)(f"{quoted(name)}: {error}") from None


def amount(value: object, name: str) -> Rational:
    """A number that is at least 0."""
    if (read := number(value, name)) < 0:
        raise InvalidData(f"{quoted(name)}: {show_value(read)} is negative")
    return read


def amounts(values: object, name: str) -> tuple[Rational, ...]:
    """A list of such numbers."""
    return tuple(amount(value, name) for value in expect(values, list, quoted(name)))


def read_amount(request: Request, name: str) -> Rational:
    """A field that holds a number of at least 0."""
    return amount(field(request, name, object), name)


def read_counts(request: Request, name: str) -> tuple[Rational, ...]:
    """A field that lists numbers of at least 0, whose total is above 0."""
    counts = amounts(field(request, name, list), name)
    if not any(counts):
        raise InvalidData(f"{quoted(name)} must have a total above 0")
    return counts


def read_params(request: Request) -> Any:
    """The `Settings` of the request's method."""
    record = methods.package(request["method"]).Settings
    return read_settings(record, field(request, "params", dict, {}))


def read_training(request: Request) -> tuple[Table, Any]:
    """The table and the `Settings`, refused as the method's `fit` would refuse them."""
    table = read_table(request)
    if request["method"] != "uncertain":
        table.refuse_uncertain(request["method"])
    return table, read_params(request)
