"""Rows and their values, in words."""

from typing import cast

from refimpl.core.cells import show_uncertain
from refimpl.core.numerals import show_value
from refimpl.core.schema import Attribute, Value
from refimpl.core.table import Table


def row_name(table: Table, row: int) -> str:
    """The row's id, or else its number, which counts from 0 as `predict`'s neighbours do."""
    return table.ids[row] if table.ids else f"row {table.row_numbers[row]}"


def value_text(attribute: Attribute, value: Value) -> str:
    """A value as it would be written in a file."""
    if value is None:
        return "?"
    if attribute.kind == "nominal":
        return attribute.values[cast(int, value)]
    return show_uncertain(value) if isinstance(value, tuple) else show_value(value)
