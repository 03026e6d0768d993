"""Numbers as spreadsheets write them: `1,5`, `1,234.50`, `$12`, `5%`.

The decimal mark is settled for a column as a whole. `1,234` alone may be read in two ways, so the
rest of its column decides, then the model and the rest of the file; otherwise the user is asked.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import filterfalse
from typing import Any
from unicodedata import normalize

from refimpl.core.cells import split_span
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.numerals import read_number
from refimpl.core.options import option
from refimpl.exact import Rational
from refimpl.read.sheet import Field, Sheet

MARKS = (".", ",")
MONEY = "$€£¥₹"
_OTHER = {".": ",", ",": "."}
_DIGIT = re.compile(r"\d")


@cache
def bare(mark: str) -> Callable[[str], object]:
    """What matches the usual spellings, which need no closer look: `-1.5`, `1,234`, `1..3`."""
    n = rf"-?(?:[0-9]++(?:[{mark}][0-9]++)?|[1-9][0-9]{{0,2}}[{_OTHER[mark]}][0-9]{{3}})"
    return re.compile(rf"{n}(?:(?:\.\.|±){n})?|\[{n}, {n}\]").fullmatch


@cache
def _numeral(mark: str) -> Callable[[str], object]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{_OTHER[mark]} '’][0-9]{{3}})+"
    return re.compile(
        rf"(?:[-+]?[{MONEY}]? ?|[{MONEY}] ?[-+])(?=[{mark}]?[0-9])(?:{grouped}|[0-9]*)"
        rf"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+| ?[%{MONEY}])?|[-+]?[0-9]+/[0-9]+"
    ).fullmatch


def in_ascii(text: str) -> str:
    """Full-width digits and signs as the usual ones. `10²` stays, as NFKC would make it 102."""
    if text.isascii() or any(c.isdigit() and not c.isdecimal() for c in text):
        return text
    return normalize("NFKC", text).replace("−", "-").replace("〜", "~")


def numerals(text: str, shares: bool = True) -> Iterator[str]:
    """What would have to be numerals for the text to be a number or an uncertain value."""
    for piece in in_ascii(text).split("|"):
        span, at, share = piece.partition("@")
        yield from map(str.strip, split_span(span)[::2] + [share] * bool(at and shares))


def is_quantity(cell: object, marks: tuple[str, ...] = MARKS) -> bool:
    """Whether the cell is a number or an uncertain value, with one of these decimal marks."""
    if not isinstance(cell, str):
        return True
    if not _DIGIT.search(cell):
        return False
    return any(bare(mark)(cell) or all(map(_numeral(mark), numerals(cell))) for mark in marks)


def possible_marks(field: Field) -> list[str]:
    """The decimal marks with which each of the column's texts is a quantity."""
    if field.texts and not _DIGIT.search(field.texts[0]):
        return []
    odd = {mark: filterfalse(bare(mark), field.texts) for mark in MARKS}
    return [mark for mark in MARKS if all(is_quantity(text, (mark,)) for text in odd[mark])]


def number_reader(mark: str) -> Callable[[Any], Rational]:
    """What reads a numeral that has this decimal mark, or a number from Python."""
    plain = str.maketrans({**dict.fromkeys(f"{_OTHER[mark]} '’{MONEY}"), mark: ".", "%": "e-2"})
    return lambda cell: read_number(cell.translate(plain) if isinstance(cell, str) else cell)


def decimal_mark(sheet: Sheet, field: Field, marks: list[str], trained: str | None) -> str | None:
    """The column's mark, if it has one. `marks` are the possible ones; `trained` is the model's."""
    given = sheet.dialect.get("decimal")
    if not marks or (given and given not in marks):
        raise _misfit(sheet, field, given)
    if given or (len(marks) == 1 and trained in (None, marks[0])):
        return given or marks[0]
    doubts = ((t, n) for t in field.texts if "." in t or "," in t for n in numerals(t))
    text, numeral = next(((t, n) for t, n in doubts if _has_two_values(n)), ("", ""))
    if not text:
        return marks[0] if len(marks) == 1 else None
    shown = set(marks) if len(marks) == 1 else _shown_marks(sheet)
    semicolons = sheet.dialect.get("delimiter") == ";"  # as Excel writes where the mark is a comma
    if trained:
        shown = {trained} | (shown or ({","} if semicolons and "," in numeral else set()))
    elif len(shown) != 1 and "," not in numeral and not semicolons:
        return "."  # as Python would read it
    if len(shown) == 1:
        return min(shown)
    one, other = (numeral.replace(_OTHER[mark], "").replace(mark, ".") for mark in MARKS)
    ways = " or ".join(option("decimal", mark) for mark in MARKS)
    raise sheet.refusal(field, text, f"may be {one} or {other}; name the decimal mark with {ways}")


def _has_two_values(numeral: str) -> bool:
    return ("." in numeral or "," in numeral) and all(is_quantity(numeral, (m,)) for m in MARKS)


def _shown_marks(sheet: Sheet) -> set[str]:
    if sheet.marks is None:
        each = [possible_marks(sheet.known(field)) for field in sheet.fields]
        sheet.marks = {marks[0] for marks in each if len(marks) == 1}
    return sheet.marks


def _misfit(sheet: Sheet, field: Field, given: str | None) -> InvalidData:
    """The refusal of the first text that no mark, or not the mark of those before it, reads."""
    marks: tuple[str, ...] = (given,) if given else MARKS
    reason = f"{option('decimal', given)} names"
    for text in field.texts:
        if not (left := tuple(mark for mark in marks if is_quantity(text, (mark,)))):
            break
        if left != marks:
            marks, reason = left, f"{quoted(text)} has"
    wrong_mark = f"does not have the decimal mark that {reason}"
    return sheet.refusal(field, text, wrong_mark if is_quantity(text) else "is not a number")
