"""Two columns, NAME_lo and NAME_hi, that hold one interval."""

from collections.abc import Iterable

from refimpl.core.errors import InvalidData, quoted
from refimpl.core.numerals import NUMERAL
from refimpl.read.sheet import Field, Sheet
from refimpl.read.spellings import plain_numbers

Pair = tuple[Field, Field]


def find_pairs(fields: Iterable[Field]) -> dict[str, Pair]:
    """Each NAME that has both columns. The ending may be in either letter case."""
    ends = {(field.name[:-3], field.name[-3:].lower()): field for field in fields}
    return {
        name: (field, ends[name, "_hi"])
        for (name, end), field in ends.items()
        if name and end == "_lo" and (name, "_hi") in ends
    }


def join_pair(sheet: Sheet, name: str, pair: Pair) -> Field:
    """One column of intervals. A row gives both ends or neither."""
    low, high = (plain_numbers(sheet, sheet.blanked(field)) for field in pair)
    for field in (low, high):
        for cell in () if field.all_numerals else field.distinct:
            if not NUMERAL.fullmatch(cell):
                raise sheet.refusal(field, cell, f"{quoted(cell)} is not one number")
    cells: list[str | None] = []
    for row, (lo, hi) in enumerate(zip(low.cells, high.cells, strict=True)):
        if (lo is None) != (hi is None):
            where = sheet.place(row, (high if lo else low).name)
            raise InvalidData(f"{where}: this end of the interval is missing; give both or neither")
        cells.append(lo and f"[{lo}, {hi}]")
    return Field(name, cells)
