"""Numbers as spreadsheets write them (`1,5`, `1,234.50`, `$12`, `5%`), made into plain numerals.

The decimal mark is settled for a column as a whole. `1,234` alone may be read in two ways, so the
rest of its column decides, then the rest of the file; if nothing does, the user is asked.
"""

import re
from functools import cache
from unicodedata import normalize

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.numerals import NUMERAL
from refimpl.formats.sheet import Field, Sheet

MARKS = (".", ",")

_MONEY = "$€£¥₹"
_SEPARATOR = r"(\.\.|±|\+/?-|[\[\]|@;]|, )"
_PIECE = r"(0|\[0[,;]0\]|0\.\.0|0(±|\+/?-)0)(@0)?"


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    group = "[, '’]" if mark == "." else "[. '’]"
    return re.compile(
        rf"([-+]?)[{_MONEY}]? ?([-+]?)(?=[{mark}]?[0-9])"
        rf"([1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]*)(?:[{mark}]([0-9]*))?"
        rf"(?:([eE][-+]?[0-9]+)| ?(%)| ?[{_MONEY}])?"
    )


def _plain_number(text: str, mark: str) -> str | None:
    if NUMERAL.fullmatch(text) and (mark == "." or "." not in text):
        return text
    if not (found := _pattern(mark).fullmatch(text)) or (found[1] and found[2]):
        return None
    sign, late_sign, whole, decimals, power, percent = found.groups("")
    digits = "".join(filter(str.isdigit, whole)) + f".{decimals}" * bool(decimals)
    return sign + late_sign + digits + ("e-2" if percent else power)


def plain(cell: str, mark: str) -> str | None:
    """A number or an uncertain value as `core` reads it, if with this decimal mark it is one."""
    if not cell.isascii():
        if any(c.isdigit() and not c.isdecimal() for c in cell):  # NFKC would make 10² into 102
            return None
        cell = normalize("NFKC", cell).replace("−", "-")
    if (number := _plain_number(cell, mark)) is not None or not re.search("[0-9]", cell):
        return number
    parts = re.split(_SEPARATOR, re.sub(r"(\[[^\[\],;]*,)(?=[^\[\],;]*\])", r"\1 ", cell))
    parts = [part.strip() for part in parts]
    shape = "".join(part if i % 2 else "0" * bool(part) for i, part in enumerate(parts))
    if not re.fullmatch(rf"{_PIECE}(\|{_PIECE})*", shape):
        return None
    read = [p if i % 2 or not p else _plain_number(p, mark) for i, p in enumerate(parts)]
    return None if None in read else "".join(filter(None, read))


def is_quantity(cell: str) -> bool:
    """Whether the cell is a number or an uncertain value, in any spelling."""
    return bool(NUMERAL.fullmatch(cell)) or any(plain(cell, mark) for mark in MARKS)


def plain_numbers(sheet: Sheet, field: Field) -> Field:
    """A column in plain spelling. A cell that is no number is refused."""
    given = sheet.dialect.get("decimal")
    if given not in (None, *MARKS):
        raise InvalidRequest(f"--decimal must be . or , and not {quoted(given)}")
    if given != "," and _is_plain(field):
        return field
    for cell in field.distinct:
        if not is_quantity(cell):
            raise sheet.refusal(field, cell, f"{quoted(cell)} is not a number")
    _refuse_mixed_units(sheet, field)
    mark = _decimal_mark(sheet, field, [given] if given else list(MARKS))
    result = field.recoded(lambda cell: plain(cell, mark))
    note = "read commas as decimal marks"
    if mark == "," and note not in sheet.notes and any("," in cell for cell in field.distinct):
        sheet.notes.append(note)
    return result


def _is_plain(field: Field) -> bool:
    """Whether all are plain numerals, and any points in them cannot be marks of thousands."""
    if not all(map(NUMERAL.fullmatch, field.distinct)):
        return False
    pointed = [cell for cell in field.distinct if "." in cell]
    return not pointed or any(len(cell.partition(".")[2]) != 3 for cell in pointed)


def _refuse_mixed_units(sheet: Sheet, field: Field) -> None:
    first: dict[str, str] = {}
    for cell in field.distinct:
        first.setdefault(next((sign for sign in "%" + _MONEY if sign in cell), ""), cell)
    if "%" not in first or first.get("") == "0":
        first.pop("", None)
    if len(first) > 1:
        one, other, *_ = first.values()
        raise sheet.refusal(field, other, f"{quoted(other)} and {quoted(one)} differ in their unit")


def _decimal_mark(sheet: Sheet, field: Field, marks: list[str]) -> str:
    reason = "--decimal names"
    for cell in field.distinct:
        possible = [mark for mark in marks if plain(cell, mark)]
        if not possible:
            raise sheet.refusal(
                field, cell, f"{quoted(cell)} does not have the decimal mark that {reason}"
            )
        if possible != marks:
            marks, reason = possible, f"{quoted(cell)} has"
    if len(marks) == 1:
        return marks[0]
    unsure = next((cell for cell in field.distinct if plain(cell, ".") != plain(cell, ",")), None)
    if unsure is None:
        return "."
    if len(shown := _marks_shown(sheet)) == 1:
        return shown.pop()
    if "," not in unsure and sheet.dialect.get("delimiter") != ";":
        return "."
    raise sheet.refusal(
        field,
        unsure,
        f"{quoted(unsure)} may be {plain(unsure, '.')} or {plain(unsure, ',')}; "
        "name the decimal mark with --decimal . or --decimal ,",
    )


def _marks_shown(sheet: Sheet) -> set[str]:
    """The decimal marks that the sheet's columns of numbers leave no doubt about."""
    shown = set()
    for field in sheet.fields:
        cells = sheet.blanked(field).distinct
        possible = [mark for mark in MARKS if all(plain(cell, mark) for cell in cells)]
        if len(possible) == 1:
            shown.add(possible[0])
    return shown
