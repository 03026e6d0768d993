"""The columns' names, and the columns that name rows and are no attributes."""

import re
from collections.abc import Callable, Collection
from itertools import islice
from operator import itemgetter
from typing import Any

from refimpl.core.cells import read_name
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.options import option
from refimpl.read.sheet import MISSING, Field, Sheet, counted, fold, some
from refimpl.read.spellings import is_quantity

_ID_NAME = (
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|index|idx|row|nr\.?|no\.|[#№])|[Nn]o|.*[^A-Z](Id|ID)"
    r"|(?i:(row|case|record|serial|s[lr]?|sample|patient|customer|user)[\W_]*(id|no|num(ber)?)\.?)"
    r"|.*[编編序][号號]"
)


def take_rows(sheet: Sheet, rows: list[list[Any]], field: Callable[..., Field], least: int) -> None:
    """Make columns of the rows. The first has the names; with no header they are c1, c2, …"""
    if (header := sheet.dialect.get("header")) is False:
        sheet.fields = [field(f"c{n}", cells) for n, cells in enumerate(zip(*rows, strict=True), 1)]
        while len(sheet.fields) > max(least, 1) and _is_empty(sheet.fields[-1]):
            sheet.fields.pop()
        return
    where, head = ", ".join(filter(None, [sheet.source, sheet.line(0)])), rows[0]
    names = ["" if name is None else read_name(name).strip().replace("\n", " ") for name in head]
    rows, sheet.lines = rows[1:], sheet.lines[1:]
    ends = enumerate(map(itemgetter(-1), rows if names else ()))
    alike = [n for n, cell in ends if type(cell) is str and names[-1] in cell]
    copies = {n for n in alike if [type(c) is str and c.strip() for c in rows[n]] == names}
    if copies and len(names) > 1:  # files that were joined end to end
        kept = [number for number in range(len(rows)) if number not in copies]
        sheet.notes.append(f"skipped {counted(len(copies), 'repeated header')}")
        rows, sheet.lines = [rows[n] for n in kept], [sheet.lines[n] for n in kept]
    sheet.fields = list(map(field, names, zip(*rows, strict=True) if rows else [()] * len(names)))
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
    for field in filter(lambda field: field.name, sheet.fields):
        known = sheet.known(field)
        sample = list(islice(known.cells.values(), 20))
        if field.name in (*MISSING, *sheet.markers()) or is_quantity(field.name):
            alike += 1
        elif sample and all(map(is_quantity, sample)):
            return False
        else:
            alike += field.name in known.texts
    return 2 * alike >= len(names) > 0


def check_names(sheet: Sheet, where: str) -> None:
    """Drop empty columns that have no name, and refuse names that are absent or repeated."""
    kept: dict[str, tuple[int, Field]] = {}
    for number, field in enumerate(sheet.fields, 1):
        if field.name in kept:
            raise InvalidData(
                f"{where}: columns {kept[field.name][0]} and {number} are both called "
                f"{quoted(field.name)}; rename one, or give {option('header', False)} if these "
                "are values"
            )
        if field.name and not field.name.startswith("Unnamed: "):  # as pandas calls it
            kept[field.name] = number, field
        elif not _is_empty(field):
            names = sheet.names(field)
            if kept or not (all(map(str.isdecimal, names.texts)) or _names_rows(names)):
                cell = next(cell for cell in field.cells.values() if cell != "")
                raise InvalidData(
                    f"{where}: column {number} has no name, but "
                    f"{sheet.line(field.row_of(cell))} has {quoted(cell)} in it"
                )
            if not counts_rows(names):
                sheet.ids = names
            sheet.facts.append(f"column {number} has no name, and is taken as an index")
    sheet.fields = [field for _, field in kept.values()]


def take_ids(sheet: Sheet, in_use: Collection[str], training: bool) -> None:
    """Take out the columns that name the rows. Of several, the first gives the names.

    For training, only one called `id` may repeat itself, and ARFF's must be a string.
    """
    for field in sheet.fields[::-1]:
        if field.name in in_use or (training and field.declared not in (None, "string")):
            continue
        plain, varied = fold(field.name) == "id", 2 * len(field.cells) > len(field.keys)
        if plain or ((varied or not training) and re.fullmatch(_ID_NAME, field.name)):
            names = sheet.names(field, keep=MISSING if plain else ())
            if plain or not training or _names_rows(names):
                sheet.ids = names
                sheet.fields.remove(field)
                if training and not plain:
                    sheet.notes.append(f"{quoted(field.name)} names the rows, and is no attribute")


def _is_empty(field: Field) -> bool:
    return len(field.texts) == len(field.cells) and not any(field.texts)


def _names_rows(names: Field) -> bool:
    """Whether the names are all different, and are no measurements."""
    if len(set(names.texts)) < sum(map(names.cells.__contains__, names.keys)):
        return False
    return all(map(str.isdecimal, names.texts)) or not all(map(is_quantity, names.texts))


def counts_rows(field: Field) -> bool:
    """Whether the column goes 0, 1, 2, … or 1, 2, 3, …"""
    cells = map(str, map(field.cells.get, field.keys))
    if (start := next(cells, "")) not in ("0", "1"):
        return False
    return all(cell == str(number) for number, cell in enumerate(cells, int(start) + 1))
