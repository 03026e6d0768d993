"""Numbers as spreadsheets write them: `1,5`, `1,234.50`, `$12`, `5%`.

The decimal mark is settled for a column as a whole. `1,234` alone may be read in two ways, so the
rest of its column decides, then the model and the rest of the file; otherwise the user is asked.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from refimpl.core.cells import split_span
from refimpl.core.errors import quoted
from refimpl.core.numerals import read_number
from refimpl.core.options import option
from refimpl.read.sheet import Field, Sheet

MARKS = (".", ",")
MONEY = "$€£¥₹"
_GROUPS = {".": ", '’", ",": ". '’"}
"""What may separate thousands, by decimal mark."""


@lru_cache(maxsize=1 << 12)
def _is_numeral(text: str, mark: str) -> bool:
    if text.isascii() and text.isdigit():
        return True
    whole = rf"[1-9][0-9]{{0,2}}(?:[{_GROUPS[mark]}][0-9]{{3}})+|[0-9]*"
    number = rf"(?=[{mark}]?[0-9])(?:{whole})(?:[{mark}][0-9]*)?"
    start, end = rf"[-+]?[{MONEY}]? ?|[{MONEY}] ?[-+]", rf"[eE][-+]?[0-9]+| ?[%{MONEY}]"
    return bool(re.fullmatch(rf"(?:{start}){number}(?:{end})?|[-+]?[0-9]+/[0-9]+", text))


def in_ascii(cell: Any) -> Any:
    """Full-width digits and signs as the usual ones. `10²` stays, as NFKC would make it 102."""
    if not isinstance(cell, str) or cell.isascii() or re.search("[²³¹⁰-₉①-⓿]", cell):
        return cell
    return normalize("NFKC", cell).replace("−", "-").replace("〜", "~")


@lru_cache(maxsize=1 << 12)
def numerals(text: str, shares: bool = True) -> list[str]:
    """What would have to be numerals for the text to be a number or an uncertain value."""
    pieces = [piece.partition("@") for piece in in_ascii(text).split("|")]
    spans = [each for span, _, _ in pieces for each in split_span(span)[::2]]
    return [each.strip() for each in spans + [share for _, at, share in pieces if at and shares]]


def is_quantity(cell: object, marks: Sequence[str] = MARKS) -> bool:
    """Whether the cell is a number or an uncertain value, with one of these decimal marks."""
    if not isinstance(cell, str):
        return True
    fits = (all(_is_numeral(each, mark) for each in numerals(cell)) for mark in marks)
    return not cell[:1].isalpha() and any(map(str.isdecimal, cell)) and any(fits)


def number_reader(field: Field, mark: str) -> Callable[[Any], Any]:
    """What reads the column's numerals, which have this mark, and its numbers from Python."""
    plain = str.maketrans({**dict.fromkeys(_GROUPS[mark] + MONEY), mark: ".", "%": "e-2"})
    if all(each.translate(plain) == each for text in field.samples for each in numerals(text)):
        return read_number
    return lambda cell: read_number(cell.translate(plain) if isinstance(cell, str) else cell)


def decimal_mark(sheet: Sheet, field: Field, trained: str | None) -> str | None:
    """The column's mark, if it has one; `trained` is the model's. A word is refused."""
    given = sheet.dialect.get("decimal")
    marks, reason = [given] if given else [*MARKS], f"{option('decimal', given)} names"
    for text in field.samples:
        if not (left := [mark for mark in marks if is_quantity(text, mark)]):
            wrong_mark = f"does not have the decimal mark that {reason}"
            raise sheet.refusal(field, text, wrong_mark if is_quantity(text) else "is not a number")
        if left != marks:
            marks, reason = left, f"{quoted(text)} has"
    if not given and (len(marks) == 2 or trained not in (None, marks[0])):
        for text in field.samples:
            for each in numerals(text):
                if ("." in each or "," in each) and all(_is_numeral(each, m) for m in MARKS):
                    return _settled(sheet, field, text, each, marks, trained)
    return marks[0] if len(marks) == 1 else None


def _settled(
    sheet: Sheet, field: Field, text: str, numeral: str, marks: list[str], trained: str | None
) -> str:
    """The mark of a numeral such as `1,234`, where all that bears on it agrees."""
    shown = set(marks)
    if len(marks) == 2:
        columns = [sheet.known(each).samples for each in sheet.fields]
        fits = [[m for m in MARKS if all(is_quantity(t, m) for t in texts)] for texts in columns]
        shown = {each[0] for each in fits if len(each) == 1}
    semicolons = sheet.dialect.get("delimiter") == ";"  # as Excel writes where the mark is a comma
    if trained:
        shown = {trained} | (shown or ({","} if semicolons and "," in numeral else set()))
    elif len(shown) != 1 and "," not in numeral and not semicolons:
        return "."  # as Python would read it
    if len(shown) == 1:
        return shown.pop()
    one, other = numeral.replace(",", ""), numeral.replace(".", "").replace(",", ".")
    ways = " or ".join(option("decimal", mark) for mark in MARKS)
    raise sheet.refusal(field, text, f"may be {one} or {other}; name the decimal mark with {ways}")
