"""Writing a `fit` request, from a table and parameters as people give them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from refimpl.core.numerals import read_number, show_value
from refimpl.core.parameters import read_settings
from refimpl.core.table import Table
from refimpl.methods import package, parameters_of

MOST_QUERIES = 100


def write_request(method: str, table: Table, params: Mapping[str, Any]) -> dict[str, Any]:
    """The request that fits the method to the table, and predicts rows from all over it."""
    rows = [_written(table.cells(row)) for row in range(len(table))]
    written = write_params(method, params)
    for name in table.schema.ignored:  # a request may not price a column that it lacks
        written.get("tests", {}).pop(name, None)
    return {
        "op": "fit",
        "method": method,
        "attributes": [
            {"name": name, "kind": kind} | ({"values": list(values)} if kind == "nominal" else {})
            for name, kind, values in table.schema.attributes
        ],
        "classes": list(table.schema.classes),
        "rows": rows,
        "params": written,
        "queries": [row[:-1] for row in rows[:: (len(rows) - 1) // MOST_QUERIES + 1]],
    }


def write_params(method: str, params: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters, checked, and without the spellings that only people use: 5%, off."""
    settings, known = read_settings(package(method).Settings, params), parameters_of(method)
    values = {name: getattr(settings, name) for name in params}
    return {n: v if known[n].rule.kind == "integer" else _written(v) for n, v in values.items()}


def _written(value: Any) -> Any:
    """Numbers as exact strings, records as objects, and pieces as lists."""
    if type(value) in (int, Fraction):
        text = show_value(value)
        return text if read_number(text) == value else str(value)
    if isinstance(value, Mapping):
        return {name: _written(each) for name, each in value.items()}
    if hasattr(value, "probability"):
        return _written(list(value))
    if hasattr(value, "_asdict"):
        return _written(value._asdict())
    if isinstance(value, (list, tuple)):
        is_interval = len(value) == 1 and hasattr(value[0], "probability")
        return list(map(_written, value[0][:2] if is_interval else value))
    return value
