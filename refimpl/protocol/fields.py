"""Reading the numbers of a request for one step."""

from refimpl.core.errors import InvalidData, InvalidRequest, quoted, within
from refimpl.core.information import Counts
from refimpl.core.numerals import read_number, show_value
from refimpl.exact import Rational
from refimpl.protocol.requests import Request, expect, field


def amount(value: object, name: str) -> Rational:
    """A number that is at least 0."""
    read: Rational = within(quoted(name), read_number, value, data=True)
    if read < 0:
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


def read_node(request: Request) -> tuple[Counts, Counts, Rational]:
    """A node's counts, the training rows of each class, and N. A lone N is each class's total."""
    counts = read_counts(request, "counts")
    if "total" not in request:
        totals = read_counts(request, "totals")
        pairs = zip(counts, totals, strict=False)
        if len(totals) != len(counts) or any(n.denominator != 1 or n < c for c, n in pairs):
            raise InvalidData("'totals' must have a whole number for each of 'counts', and no less")
        return counts, totals, sum(totals)
    if "totals" in request:
        raise InvalidRequest("give 'totals' or 'total', not both")
    total = read_amount(request, "total")
    if total.denominator != 1 or total < sum(counts):
        raise InvalidData("'total' must be a whole number, and at least the sum of 'counts'")
    return counts, [total] * len(counts), total
