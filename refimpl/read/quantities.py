"""Numbers and intervals as spreadsheets write them: `1,5`, `1,234.50`, `$12`, `5%`, `20~24`.

The decimal mark is settled for a column as a whole. `1,234` alone may be read in two ways, so the
rest of its column decides, then the model and the rest of the file; otherwise the user is asked.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

from refimpl.core.cells import Uncertain, interval, is_span, read_uncertain, split_span
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.numerals import read_number
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Kind, Spelling
from refimpl.read.sheet import Field

_MONEY = "$€£¥₹"
_GROUPS = {".": ", '’", ",": ". '’"}
"""Each decimal mark, and what may then separate thousands."""
_NUMERALS = {
    mark: rf"(?:[-+]?[{_MONEY}]? ?|[{_MONEY}] ?[-+])(?=[{mark}]?[0-9])"  # a sign and a currency
    rf"(?:[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{3}})+|[0-9]*)(?:[{mark}][0-9]*)?"  # the digits
    rf"(?:[eE][-+]?[0-9]+| ?[%{_MONEY}])?|[-+]?[0-9]+/[0-9]+"  # an exponent or a unit; a fraction
    for mark, groups in _GROUPS.items()
}


class Read(NamedTuple):
    """A column once it is read: the cells of its `field` are values."""

    attribute: Attribute
    field: Field
    spelling: Spelling


def in_ascii(cell: Any) -> Any:
    """Full-width digits and signs as the usual ones. `10²` stays, as NFKC would make it 102."""
    if not isinstance(cell, str) or cell.isascii() or re.search("[²³¹⁰-₉①-⓿]", cell):
        return cell
    return normalize("NFKC", cell).replace("−", "-").replace("〜", "~")


def _numerals(cell: object, shares: bool = True) -> list[str]:
    """What would have to be numerals for a text to be a number or an uncertain value."""
    pieces = [p.partition("@") for p in in_ascii(cell).split("|")] if type(cell) is str else []
    spans = [*split_span(span)[::2] for span, _, _ in pieces]
    return [each.strip() for each in spans + [share for _, at, share in pieces if at and shares]]


def _marks(numerals: Iterable[str]) -> set[str]:
    """The decimal marks with which all of these are numerals."""
    hard = [each for each in numerals if not (each.isascii() and each.isdigit())]
    return {mark for mark, form in _NUMERALS.items() if all(re.fullmatch(form, e) for e in hard)}


def is_quantity(cell: object) -> bool:
    """Whether the cell is a number or an uncertain value."""
    return not (type(cell) is str and cell[:1].isalpha()) and bool(_marks(_numerals(cell)))


def is_uncertain(cell: object) -> bool:
    """Whether a quantity is an interval or has pieces."""
    return isinstance(cell, list) or is_span(cell) or len(_numerals(cell)) > 1


def read_quantities(field: Field, kind: Kind | None, trained: Spelling | None = None) -> Read:
    """The column's values. With no `kind`, they are numbers unless one of them is uncertain.

    `trained` is how the model's own column was written.
    """
    markers = field.sheet.markers(trained.missing if trained else ())
    field = _without(markers, field.known(added=markers))
    spelling = _spelling(field, trained)._replace(missing=markers)
    for span in filter(is_uncertain, field.samples):
        if kind == "numeric":
            raise field.refusal(span, "is not a number")
        kind = "uncertain"
    numerals = "".join(each for cell in field.samples for each in _numerals(cell))
    if any(in_ascii(cell) is not cell for cell in field.samples):
        field = field.read(in_ascii)
    mark = spelling.decimal or "."
    plain = str.maketrans({**dict.fromkeys(_GROUPS[mark] + _MONEY), mark: ".", "%": "e-2"})

    def spelled(cell: Any) -> Any:
        return read_number(cell.translate(plain) if type(cell) is str else cell)

    number = read_number if numerals.translate(plain) == numerals else spelled
    field = field.read((lambda c: read_uncertain(c, number)) if kind == "uncertain" else number)
    return Read(Attribute(field.name, kind or "numeric"), _without(markers, field), spelling)


def _without(markers: list[str], field: Field) -> Field:
    """A marker that is a number is that number however it is written: -999 is also -999,0."""
    numbers = [read_number(each) for each in markers if re.fullmatch(r"-?[0-9]+\.?[0-9]*", each)]
    gone = [*numbers, *(interval(each, each) for each in numbers)]
    return field.having({k: c for k, c in field.cells.items() if c not in gone}) if gone else field


def _decimal_mark(field: Field, trained: str | None) -> str | None:
    """The column's mark, if it has one; `trained` is the model's. A word is refused."""
    given = field.sheet.options["decimal"]
    marks, reason = set(given or ".,"), f"{option('decimal')} names"
    for cell in field.samples:
        if not marks & (own := _marks(_numerals(cell))):
            complaint = f"does not have the decimal mark that {reason}"
            raise field.refusal(cell, complaint if own else "is not a number")
        if marks - own:
            marks, reason = own, f"{quoted(cell)} has"
    for cell in field.samples if not given and len({*marks, *(trained or "")}) == 2 else ():
        for numeral in _numerals(cell):
            if {*numeral} & {*".,"} and len(_marks([numeral])) == 2:
                return _settled(field, cell, numeral, marks, trained)
    return marks.pop() if len(marks) == 1 else None


def _settled(field: Field, cell: str, numeral: str, shown: set[str], trained: str | None) -> str:
    """The mark of a numeral such as `1,234`, where all that bears on it agrees."""
    sheet = field.sheet
    if len(shown) == 2 and sheet.marks is None:
        fits = [_marks(n for c in f.known().samples for n in _numerals(c)) for f in sheet.fields]
        sheet.marks = {min(each) for each in fits if len(each) == 1}
    shown = shown if len(shown) == 1 else set(sheet.marks or ())
    semicolons = sheet.options["delimiter"] == ";"  # as Excel writes with a decimal comma
    if trained:
        shown = {trained} | (shown or ({","} if semicolons and "," in numeral else set()))
    elif len(shown) != 1 and "," not in numeral and not semicolons:
        return "."  # as Python would read it
    if len(shown) == 1:
        return shown.pop()
    one, other = numeral.replace(",", ""), numeral.replace(".", "").replace(",", ".")
    ways = " or ".join(option("decimal", mark) for mark in _GROUPS)
    raise field.refusal(cell, f"may be {one} or {other}; name the decimal mark with {ways}")


def _spelling(field: Field, trained: Spelling | None) -> Spelling:
    """How the column is written. A bare number may stand among prices, but not among percents."""
    mark = _decimal_mark(field, trained and trained.decimal)
    slashes = field.name in field.sheet.options["fractions"] or bool(trained and trained.fractions)
    first: dict[str, Any] = {trained.unit: None} if trained else {}
    for cell in field.samples:
        for each in sorted({*_numerals(cell, shares=False)} - {"0", "0.0"}):  # 0 is 0 in any unit
            first.setdefault("".join(sign for sign in f"%{_MONEY}" if sign in each), cell)
            if "/" in each and not slashes:  # `120/80` and `2018/19` are seldom meant as fractions
                advice = f"give {option('fractions', field.name)} if it is one"
                advice += "" if trained else f", or {option('nominal', field.name)} if it is a name"
                raise field.refusal(cell, f"may or may not be a fraction; {advice}")
        if type(cell) not in (str, Fraction):  # a Fraction is how refimpl gives 5% back
            first.setdefault("", cell)
    usual, *others = [unit for unit in first if unit or "%" in first] or [""]
    if others:
        learnt = f"the training values ({usual or 'plain numbers'})"
        other = learnt if first[usual] is None else quoted(first[usual])
        if first[usual] == first[others[0]]:  # `50±10%` may be 45..55 or 49.9..50.1
            raise field.refusal(first[usual], "mixes units; write its numbers in one unit")
        raise field.refusal(first[others[0]], f"and {other} differ in their unit")
    return Spelling((), mark, usual, slashes)


def find_pairs(fields: Iterable[Field]) -> dict[str, tuple[Field, Field]]:
    """Each NAME that has the columns NAME_lo and NAME_hi, whose endings may be in capitals."""
    ends = {(field.name[:-3], field.name[-3:].lower()): field for field in fields}
    lows = [name for name, end in ends if name and end == "_lo" and (name, "_hi") in ends]
    return {name: (ends[name, "_lo"], ends[name, "_hi"]) for name in lows}


def read_pair(name: str, pair: Iterable[Field], trained: Spelling | None = None) -> Read:
    """One column of intervals. A row gives both ends or neither."""
    (_, low, one), (_, high, other) = (read_quantities(each, "numeric", trained) for each in pair)
    keys = list(zip(low.keys, high.keys, strict=True))
    ends = {key: (low.cells.get(key[0]), high.cells.get(key[1])) for key in dict.fromkeys(keys)}
    known = {key: (lo, hi) for key, (lo, hi) in ends.items() if lo is not None or hi is not None}
    hint = "" if trained else f", or {option('pairs', False)} to keep the columns apart"

    def join(both: Any) -> Uncertain:
        if both[0] is None or both[1] is None:
            raise InvalidData(f"one end of the interval is missing; give both or neither{hint}")
        return interval(*both)

    field = Field(low.sheet, name, keys, known).read(join)
    spelling = one._replace(decimal=one.decimal or other.decimal, unit=one.unit or other.unit)
    return Read(Attribute(name, "uncertain"), field, spelling._replace(paired=True))
