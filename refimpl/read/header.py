"""The columns' names, and the columns that name rows and are no attributes."""

import re
from collections.abc import Callable, Collection
from typing import Any

from refimpl.core.cells import read_name, whole
from refimpl.core.errors import InvalidData, quoted, some
from refimpl.core.options import option
from refimpl.read.quantities import is_quantity
from refimpl.read.sheet import MISSING, Field, Sheet, fold

_ID_NAME = (
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|index|idx|row|nr\.?|no\.|[#№])|[Nn]o|.*[^A-Z](Id|ID)"
    r"|(?i:(row|case|record|serial|s[lr]?|sample|patient|customer|user)[\W_]*(id|no|num(ber)?)\.?)"
    r"|.*[编編序][号號]"
)


def take_rows(sheet: Sheet, rows: list[Any], make: Callable[..., Field]) -> None:
    """Make columns of the rows. The first has the names; with no header they are c1, c2, …"""
    columns = list(zip(*rows, strict=True))
    if (header := sheet.options["header"]) is False:
        sheet.fields = [make(sheet, f"c{n}", cells) for n, cells in enumerate(columns, 1)]
        return
    where, sheet.lines = sheet.line(0), sheet.lines[1:]
    names = ["" if c is None else read_name(c).strip().replace("\n", " ") for c in rows[0]]
    sheet.fields = [make(sheet, name, each[1:]) for name, each in zip(names, columns, strict=True)]
    if header is None and _looks_like_data(sheet):
        raise InvalidData(
            f"{where}: {some([quoted(name) for name in names], 4)} look like values, not like "
            f"the names of columns; give {option('header', False)} if they are, or "
            f"{option('header', True)} if they are names" + "".join(f" ({n})" for n in sheet.notes)
        )
    check_names(sheet, where)


def _looks_like_data(sheet: Sheet) -> bool:
    """Whether half of the first row is like the cells below it, and no word tops any numbers."""
    names = [field.name for field in sheet.fields if field.name]
    if len(names) > 2 and names[:-1] == list(map(str, range(len(names) - 1))):  # pandas' own
        return False
    alike = 0
    for known in (field.known() for field in sheet.fields if field.name):
        if known.name in (*MISSING, *sheet.markers()) or is_quantity(known.name):
            alike += 1
        elif known.cells and all(map(is_quantity, [*known.cells.values()][:20])):
            return False
        else:
            alike += known.name in known.texts
    return 2 * alike >= len(names) > 0


def check_names(sheet: Sheet, where: str = "the names") -> None:
    """Refuse a name that is absent or repeated. Only an index or an empty column needs none."""
    kept: dict[str, int] = {}
    for number, field in enumerate(sheet.fields, 1):
        if field.name in kept:
            both = f"columns {kept[field.name]} and {number} are both called {quoted(field.name)}"
            advice = f"rename one, or give {option('header', False)} if these are values"
            raise InvalidData(f"{where}: {both}; {advice}")
        if field.name and not field.name.startswith("Unnamed: "):  # as pandas calls it
            kept[field.name] = number
        elif not _is_empty(field):
            names = field.names()
            if kept or not (all(map(str.isdecimal, names.texts)) or _names_rows(names)):
                row = next(row for row, cell in enumerate(_by_row(field)) if cell != "")
                found = f"{sheet.line(row)} has {quoted(_by_row(field)[row])} in it"
                raise InvalidData(f"{where}: column {number} has no name, but {found}")
            sheet.ids = sheet.ids if counts_rows(names) else _by_row(names)
    sheet.fields = [field for field in sheet.fields if field.name in kept]


def take_ids(sheet: Sheet, in_use: Collection[str]) -> None:
    """Take out the columns that name the rows. Of several, the first gives the names.

    For training, only one called `id` may repeat itself, and ARFF's must be a string.
    """
    training = sheet.schema is None
    for field in sheet.fields[::-1]:
        if field.name in in_use or (training and field.declared not in (None, "string")):
            continue
        plain, varied = fold(field.name) == "id", 2 * len(field.cells) > len(field.keys)
        if plain or ((varied or not training) and re.fullmatch(_ID_NAME, field.name)):
            names = field.names(keep=MISSING if plain else ())
            if plain or not training or _names_rows(names):
                sheet.ids = _by_row(names)
                sheet.fields.remove(field)
                if training and not plain:
                    sheet.notes.append(f"{quoted(field.name)} names the rows, and is no attribute")


def _by_row(names: Field) -> list[str]:
    return [names.cells.get(key, "") for key in names.keys]


def _is_empty(field: Field) -> bool:
    return len(field.texts) == len(field.cells) and not any(field.texts)


def _names_rows(names: Field) -> bool:
    """Whether the names are all different, and are no measurements."""
    codes = all(map(str.isdecimal, names.samples)) or not all(map(is_quantity, names.samples))
    return codes and len(set(names.texts)) == names.filled


def counts_rows(field: Field) -> bool:
    """Whether the column goes 0, 1, 2, … or 1, 2, 3, …"""
    cells = (whole(str(field.cells.get(key))) for key in field.keys)
    start = next(cells, "")
    return start in ("0", "1") and all(c == str(n) for n, c in enumerate(cells, int(start) + 1))
