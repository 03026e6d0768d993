"""Numbers as spreadsheets write them (`1,5`, `1,234.50`, `$12`, `5%`), made into plain numerals.

The decimal mark is settled for a column as a whole. `1,234` alone may be read in two ways, so the
rest of its column decides, then the rest of the file; if nothing does, the user is asked.
"""

import re
from functools import cache
from unicodedata import normalize

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.numerals import NUMERAL
from refimpl.read.sheet import Field, Sheet

MARKS = (".", ",")

_MONEY = "$€£¥₹"
_UNIT = re.compile(f"[%{_MONEY}]")
_WITH_COMMA = re.compile(r"[-+]?[0-9]+(?:,[0-9]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SEPARATOR = r"(\.\.|±|\+/?-|[\[\]|@;]|, )"
_BARE = r"-?[0-9]+(?:[./][0-9]+)?"
_BARE_INTERVAL = re.compile(rf"{_BARE}(?:\.\.|±){_BARE}|\[{_BARE}, {_BARE}\]")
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
    if _BARE_INTERVAL.fullmatch(cell) and (mark == "." or "." not in cell.replace("..", "")):
        return cell.replace(" ", "")  # the usual spellings need no taking apart
    if not any(map(str.isdecimal, cell)):
        return None
    if not cell.isascii():
        if any(c.isdigit() and not c.isdecimal() for c in cell):  # NFKC would make 10² into 102
            return None
        cell = normalize("NFKC", cell).replace("−", "-")
    if (number := _plain_number(cell, mark)) is not None:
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


def words_in(field: Field) -> list[str]:
    """The column's texts that are no quantities."""
    return [] if _bare_mark(field) else [cell for cell in field.distinct if not is_quantity(cell)]


def plain_numbers(sheet: Sheet, field: Field) -> Field:
    """A column in plain spelling. A cell that is no number is refused."""
    given = sheet.dialect.get("decimal")
    if given not in (None, *MARKS):
        raise InvalidRequest(f"--decimal must be . or , and not {quoted(given)}")
    mark = _bare_mark(field)
    if mark and (mark == given or (not given and _is_decimal(sheet, field, mark))):
        result = field if mark == "." else field.recoded(lambda cell: cell.replace(",", "."))
    else:
        for word in words_in(field):
            raise sheet.refusal(field, word, f"{quoted(word)} is not a number")
        _refuse_mixed_units(sheet, field)
        chosen = mark = _decimal_mark(sheet, field, [given] if given else list(MARKS))
        result = field.recoded(lambda cell: plain(cell, chosen))
    note = "read commas as decimal marks"
    if mark == "," and note not in sheet.notes and any("," in cell for cell in field.distinct):
        sheet.notes.append(note)
    return result


def _bare_mark(field: Field) -> str | None:
    """The quick and usual case: each cell is just a number, with at most this mark in it."""
    if field.all_numerals:
        return "."
    return "," if all(map(_WITH_COMMA.fullmatch, field.distinct)) else None


def _is_decimal(sheet: Sheet, field: Field, mark: str) -> bool:
    """Whether the mark in a column of bare numbers is plainly not one of thousands."""
    marked = [cell for cell in field.distinct if mark in cell]
    if not marked or not all(map(_THOUSANDS.fullmatch, marked)):
        return True
    return _sheet_mark(sheet, points_only=mark == ".") == mark


def _refuse_mixed_units(sheet: Sheet, field: Field) -> None:
    first: dict[str, str] = {}
    for cell in field.distinct:
        unit = _UNIT.search(cell.partition("@")[0])  # a probability's % is no unit
        first.setdefault(unit[0] if unit else "", cell)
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
    if mark := _sheet_mark(sheet, points_only="," not in unsure):
        return mark
    raise sheet.refusal(
        field,
        unsure,
        f"{quoted(unsure)} may be {plain(unsure, '.')} or {plain(unsure, ',')}; "
        "name the decimal mark with --decimal . or --decimal ,",
    )


def _sheet_mark(sheet: Sheet, points_only: bool) -> str | None:
    """The mark that the other columns show. Failing that, `1.234` is as Python would read it."""
    usual = "." if points_only and sheet.dialect.get("delimiter") != ";" else None
    if usual and not sheet.has_commas:
        return usual
    if sheet.decimal_marks is None:
        sheet.decimal_marks = set()
        for field in sheet.fields:
            cells = [cell for cell in sheet.blanked(field).distinct if "," in cell or "." in cell]
            possible = [mark for mark in MARKS if all(plain(cell, mark) for cell in cells)]
            if len(possible) == 1 and not words_in(sheet.blanked(field)):
                sheet.decimal_marks.add(possible[0])
    if len(sheet.decimal_marks) == 1:
        return min(sheet.decimal_marks)
    return usual
