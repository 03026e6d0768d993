"""Rows from Python. Text is read as a file's is, and every other cell keeps its type.

NumPy, pandas and polars are known by their manners, and are never imported.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from enum import Enum
from typing import Any
from unicodedata import normalize

from refimpl.core.errors import EmptyTrainingSet, InvalidData, quoted
from refimpl.core.table import distinct
from refimpl.read.columns import check_names, take_rows
from refimpl.read.sheet import Field, Names, Sheet, as_list

_CHANGED = r"[Ff]loat(16|32)|float\[|[Mm]8\["
"""Types that `tolist` would change: a float32 0.3 would come out as 0.30000001192092896."""


def read_records(sheet: Sheet, given: Any, names: Names | None = None) -> None:
    """A frame, a dict of columns, rows with names, or lists whose first is the header."""
    names = None if names is None else as_list(names)
    if (columns := named_columns(given)) is None:
        if not (rows := as_cells(given, "the rows", "; `read_table` takes a path")):
            raise EmptyTrainingSet("there are no rows")
        if None in (records := list(map(by_name, rows))):
            _read_lists(sheet, rows, names)
            return
        columns = [(key, [row.get(key) for row in records]) for key in names or _keys(records)]
    for name, column in columns:
        sheet.fields.append(make_field(sheet, name, as_cells(column, f"column {quoted(name)}")))
        if str(getattr(column, "dtype", "")).lower().startswith(("categor", "enum")):
            sheet.categorical.add(sheet.fields[-1].name)
    if len(lengths := {len(field.keys) for field in sheet.fields}) > 1:
        raise InvalidData("the columns differ in length")
    sheet.lines, sheet.options["header"] = range(max(lengths, default=0)), True
    if names is not None:
        fields = {field.name: field for field in sheet.fields}
        sheet.fields = [fields[sheet.find(name, "names")] for name in names]
    check_names(sheet)


def named_columns(given: Any) -> list[tuple[Any, Any]] | None:
    """The columns of a dict, of a pandas or polars frame, or of a structured array."""
    if isinstance(given, Mapping) or (hasattr(given, "iloc") and given.ndim == 2):
        return list(given.items())
    if hasattr(given, "get_columns"):
        return [(column.name, column) for column in given.get_columns()]
    names = getattr(getattr(given, "dtype", None), "names", None)
    return names and [(name, given[name]) for name in names]


def by_name(row: Any) -> Any:
    """A row's cells by name, if it has names: a dict, a named tuple, a `Series`, a record."""
    if isinstance(row, Mapping) or hasattr(row, "_asdict"):
        pairs: Iterable[Any] = (row if isinstance(row, Mapping) else row._asdict()).items()
    elif hasattr(row, "keys") and named_columns(row) is None:
        pairs = zip(row.keys(), as_cells(row, "a row"), strict=True)
    elif getattr(row, "ndim", None) != 0 or not (pairs := named_columns(row) or ()):
        return None
    return {str(name): cell for name, cell in pairs}


def as_cells(given: Any, what: str, advice: str = "") -> list[Any]:
    """A row or a column as a list."""
    if type(given) in (list, tuple):
        return list(given)
    unordered = isinstance(given, (str, bytes, set, frozenset)) or named_columns(given) is not None
    if unordered or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        raise InvalidData(f"{what}: expected a list, not {quoted(given)}{advice}")
    if re.search(_CHANGED, repr(getattr(given, "dtype", ""))):
        return list(given.to_numpy() if hasattr(given, "to_numpy") else given)
    return list(given.tolist() if hasattr(given, "tolist") else given)


def make_field(sheet: Sheet, name: object, cells: Sequence[Any]) -> Field:
    """A column whose text is plain `str`, and whose intervals and pieces are plain lists."""
    keys, known = distinct(cells)
    return Field(sheet, str(name).strip(), keys, {key: _plain(cell) for key, cell in known.items()})


def _plain(cell: Any, depth: int = 0) -> Any:
    if type(cell) in (int, float):  # as a decimal, a very long integer meets the limit on digits
        return Decimal(cell) if type(cell) is int and cell.bit_length() > 300 else cell
    if isinstance(cell, (str, Enum)) or type(cell).__name__ in ("bool", "bool_", "UUID"):
        return normalize("NFC", str(cell).replace("\xa0", " ").strip())
    if type(cell).__name__ == "timedelta64":  # which would pass for an integer
        return cell.astype("m8[s]").item()
    if depth < 2 and (isinstance(cell, (list, tuple)) or len(getattr(cell, "shape", ())) > 0):
        return [_plain(each, depth + 1) for each in as_cells(cell, "a cell")]
    return cell


def _keys(rows: Sequence[Mapping[str, object]]) -> list[str]:
    """All the keys. The fullest row's last stays last, since by default it is the class."""
    fullest = [*max(rows, key=len).keys()]
    return [*fullest[:-1], *sorted(set().union(*rows) - set(fullest)), *fullest[-1:]]


def _read_lists(sheet: Sheet, given: list[Any], names: list[str] | None) -> None:
    rows = [as_cells(row, f"row {number}") for number, row in enumerate(given)]
    sheet.lines = range(len(rows))
    if names is not None:
        rows, sheet.lines, sheet.options["header"] = [names, *rows], [0, *sheet.lines], True
    for number, row in zip(sheet.lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise InvalidData(f"row {number}: expected {len(rows[0])} values, found {len(row)}")
    take_rows(sheet, rows, make_field)
