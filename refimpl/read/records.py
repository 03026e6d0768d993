"""Rows from Python. Each cell is spelled out and read as a file's is, so the two cannot differ."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from refimpl.core.cells import is_missing, read_name, read_uncertain
from refimpl.core.errors import EmptyTrainingSet, InvalidData, InvalidRequest, RefimplError, quoted
from refimpl.read.header import check_names, name_fields
from refimpl.read.sheet import Dialect, Field, Sheet, as_list


def read_records(given: Any, names: Sequence[str] | None, dialect: Dialect) -> Sheet:
    """Dicts, a data frame, a dict of columns, or lists whose first is the header or `names`."""
    rows = _rows(given)
    if not rows:
        raise EmptyTrainingSet("there are no rows")
    if all(isinstance(row, Mapping) for row in rows):
        keys = _keys(rows) if names is None else names
        names, rows = keys, [[row.get(key) for key in keys] for row in rows]
    rows = [_cells(row, number) for number, row in enumerate(rows)]
    header = [""] * len(rows[0]) if names is None else as_list(names)
    for number, row in enumerate(rows):
        if len(row) != len(header):
            raise InvalidData(f"row {number}: expected {len(header)} values, found {len(row)}")
    sheet = Sheet(None, [], range(len(rows)), dialect)
    for name, cells in zip(header, zip(*rows, strict=True), strict=True):
        sheet.fields.append(Field(name.strip(), _spelled(sheet, name, cells)))
    if names is None:
        name_fields(sheet)
    else:
        check_names(sheet, "the names")
    return sheet


def _rows(given: Any) -> list[Any]:
    if hasattr(given, "to_dict"):
        given = given.to_dict("records")
    elif isinstance(given, Mapping):
        columns = [_cells(column, f"values of {quoted(name)}") for name, column in given.items()]
        if len(set(map(len, columns))) > 1:
            raise InvalidData("the columns differ in length")
        given = [dict(zip(given, row, strict=True)) for row in zip(*columns, strict=True)]
    if isinstance(given, (str, bytes)) or not isinstance(given, Iterable):
        raise InvalidRequest(f"expected rows, not {quoted(given)}; `read_table` takes a path")
    return [row._asdict() if hasattr(row, "_asdict") else row for row in given]


def _keys(rows: Sequence[Mapping[Any, object]]) -> list[Any]:
    """All the keys. The fullest row's last stays last, since by default it is the class."""
    fullest = [*max(rows, key=len).keys()]
    others = dict.fromkeys(key for row in rows for key in row).keys() - set(fullest)
    return [*fullest[:-1], *sorted(others, key=str), *fullest[-1:]]


def _cells(row: object, place: int | str) -> list[object]:
    if isinstance(row, (str, bytes, Mapping, set)) or not isinstance(row, Iterable):
        where = f"row {place}" if isinstance(place, int) else f"the {place}"
        raise InvalidData(f"{where}: expected a list, not {quoted(row)}")
    return list(row)


def _spelled(sheet: Sheet, name: str, cells: Iterable[object]) -> list[str | None]:
    texts: list[str | None] = []
    try:
        for cell in cells:
            texts.append(cell.strip() if isinstance(cell, str) else _spelling(cell))
    except RefimplError as error:
        raise type(error)(f"{sheet.place(len(texts), name)}: {error}") from None
    return texts


def _spelling(cell: object) -> str:
    if isinstance(cell, (list, tuple)):
        return " | ".join(
            f"[{read_name(lo)}, {read_name(hi)}]" + f" @ {read_name(chance)}" * (chance != 1)
            for lo, hi, chance in read_uncertain(cell)
        )
    return "" if is_missing(cell) else read_name(cell)
