"""The columns' names, and the columns that name rows and are no attributes."""

import re
from collections.abc import Collection
from itertools import islice

from refimpl.core.errors import InvalidData, quoted
from refimpl.read.sheet import Field, Sheet, counted, fold, some
from refimpl.read.spellings import is_quantity

_PANDAS_UNNAMED = re.compile(r"Unnamed: \d+(\.\d+)?")


def name_fields(sheet: Sheet) -> None:
    """Take the names from the first row, or call the columns c1, c2, … if there is no header."""
    header = sheet.dialect.get("header")
    if header is False:
        while len(sheet.fields) > 1 and not any(sheet.fields[-1].distinct):
            sheet.fields.pop()
        for number, field in enumerate(sheet.fields, 1):
            field.name = f"c{number}"
        return
    where = sheet.place(0)
    names = [field.cells[0] or "" for field in sheet.fields]
    sheet.lines = sheet.lines[1:]
    sheet.fields = [
        Field(" ".join(name.split("\n")), field.cells[1:])
        for name, field in zip(names, sheet.fields, strict=True)
    ]
    if header is None and _looks_like_data(sheet):
        raise InvalidData(
            f"{where}: {some([quoted(name) for name in names], 4)} look like values, not like "
            "the names of columns; give --no-header if they are, or --header if they are names"
            + "".join(f" ({note})" for note in sheet.notes)
        )
    _drop_repeated_headers(sheet, names)
    check_names(sheet, where)


def _looks_like_data(sheet: Sheet) -> bool:
    """Whether half of the first row is like the cells below it, and no word tops any numbers."""
    names = [field.name for field in sheet.fields if field.name]
    if len(names) > 2 and names[:-1] == list(map(str, range(len(names) - 1))):  # pandas' own
        return False
    alike = 0
    for field in sheet.fields:
        if field.name in sheet.markers:
            alike += bool(field.name)
            continue
        others = (c for c in field.distinct if c != field.name and c not in sheet.markers)
        sample = list(islice(others, 20))
        if sample and all(map(is_quantity, sample)) and not is_quantity(field.name):
            return False
        alike += is_quantity(field.name) or field.name in field.distinct
    repeats = len(_copies_of_header(sheet, [field.name for field in sheet.fields]))
    if repeats and all(field.cells.count(field.name) == repeats for field in sheet.fields):
        return any(map(is_quantity, names))
    return 2 * alike >= len(names) > 0


def _copies_of_header(sheet: Sheet, names: list[str]) -> set[int]:
    pairs = list(zip(sheet.fields, names, strict=True))
    if not all(name in field.distinct for field, name in pairs):
        return set()
    return {r for r in range(len(sheet.lines)) if all(f.cells[r] == name for f, name in pairs)}


def _drop_repeated_headers(sheet: Sheet, names: list[str]) -> None:
    """Files that were joined end to end have the header again in the middle."""
    if len(names) > 1 and (copies := _copies_of_header(sheet, names)):
        sheet.keep_rows([row for row in range(len(sheet.lines)) if row not in copies])
        sheet.notes.append(f"skipped {counted(len(copies), 'repeated header')}")


def check_names(sheet: Sheet, where: str) -> None:
    """Drop empty columns that have no name, and refuse names that are absent or repeated."""
    kept: dict[str, tuple[int, Field]] = {}
    for number, field in enumerate(sheet.fields, 1):
        if not field.name or _PANDAS_UNNAMED.fullmatch(field.name):
            if not any(field.distinct):
                continue
            if kept or not _is_index(field):
                row = next(row for row, cell in enumerate(field.cells) if cell)
                raise InvalidData(
                    f"{where}: column {number} has no name, but {sheet.line(row)} has "
                    f"{quoted(field.cells[row])} in it"
                )
            if not _counts_rows(field):
                sheet.ids = field
            sheet.notes.append(f"column {number} has no name, and is taken as an index")
        elif field.name in kept:
            raise InvalidData(
                f"{where}: columns {kept[field.name][0]} and {number} are both called "
                f"{quoted(field.name)}; rename one, or give --no-header if these are values"
            )
        else:
            kept[field.name] = number, field
    sheet.fields = [field for _, field in kept.values()]


def _is_index(field: Field) -> bool:
    """Whole numbers, or a different name in each row."""
    if all(map(str.isdecimal, field.distinct)):
        return True
    return len(field.distinct) == len(field.cells) and not all(map(is_quantity, field.distinct))


def _counts_rows(field: Field) -> bool:
    start = int(field.cells[0] == "1")
    return all(cell == str(row) for row, cell in enumerate(field.cells, start))


def take_ids(sheet: Sheet, in_use: Collection[str]) -> None:
    """A column called `id`, in any letter case, names the rows, unless it has another use."""
    for field in sheet.fields:
        if fold(field.name) == "id" and field.name not in in_use:
            sheet.ids = field
            sheet.fields.remove(field)
            return
