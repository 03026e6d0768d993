"""A column of numbers or of intervals, or a pair of columns, NAME_lo and NAME_hi."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from numbers import Number
from typing import Any, NamedTuple

from refimpl.core.cells import Uncertain, interval, read_uncertain
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.numerals import NUMERAL, read_number
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Kind, Spelling
from refimpl.exact import Rational, ratio
from refimpl.read.sheet import Field, Sheet
from refimpl.read.spellings import MONEY, decimal_mark, in_ascii, number_reader, numerals

Pair = tuple[Field, Field]


class Read(NamedTuple):
    """A column once it is read: the cells of its `field` are values."""

    attribute: Attribute
    field: Field
    spelling: Spelling


def read_quantities(
    sheet: Sheet, field: Field, kind: Kind | None = None, trained: Spelling | None = None
) -> Read:
    """The column's values. With no `kind`, they are numbers unless one of them is uncertain.

    `trained` is how the model's own column was written.
    """
    markers = sheet.markers(trained.missing if trained else ())
    field = _without(markers, sheet.known(field, added=markers))
    mark = decimal_mark(sheet, field, trained and trained.decimal)
    unit, fractions = _unit(sheet, field, trained), _has_fractions(sheet, field, trained)
    if mark == "," and any("," in each for text in field.samples for each in numerals(text)):
        sheet.facts.append("read commas as decimal marks")
    lists = [] if len(field.texts) == len(field.cells) else field.cells.values()
    if spans := list(filter(is_uncertain, [*field.samples, *lists])):
        if kind == "numeric":
            raise sheet.refusal(field, spans[0], "is not a number")
        kind = "uncertain"
    number = number_reader(field, mark or ".")
    if any(in_ascii(text) != text for text in field.samples):
        field = sheet.read(field, in_ascii)
    field = sheet.read(field, partial(_uncertain, number) if kind == "uncertain" else number)
    spelling = Spelling(markers, mark, unit, fractions)
    return Read(Attribute(field.name, kind or "numeric"), _without(markers, field), spelling)


def _without(markers: list[str], field: Field) -> Field:
    """A marker that is a number is that number however it is written: -999 is also -999,0."""
    if not (numbers := [read_number(each) for each in markers if NUMERAL.fullmatch(each)]):
        return field
    gone = [*numbers, *(interval(each, each) for each in numbers)]
    return field.having({key: cell for key, cell in field.cells.items() if cell not in gone})


def is_uncertain(cell: object) -> bool:
    """Whether a quantity is an interval or has pieces."""
    return isinstance(cell, list) or (isinstance(cell, str) and len(numerals(cell)) > 1)


def _uncertain(number: Callable[[Any], Rational], cell: Any) -> Uncertain:
    """Probabilities that are floats, such as three of 1/3, need sum to 1 only within rounding."""
    if type(cell) is list and cell and all(type(p) is list and len(p) == 3 for p in cell):
        shares: list[Any] = [number(share) for *_, share in cell]
        rounded = any("float" in type(share).__name__ for *_, share in cell)
        if rounded and abs(sum(shares) - 1) * 2**23 < len(cell):  # a float32 has 24 bits
            cell = [[*p[:2], ratio(s, sum(shares))] for p, s in zip(cell, shares, strict=True)]
    return read_uncertain(cell, number)


def _unit(sheet: Sheet, field: Field, trained: Spelling | None) -> str:
    """The column's % or currency. A bare number may stand among prices, but not among percents."""
    first: dict[str, Any] = {}
    for text in field.samples:
        for each in sorted({*numerals(text, shares=False)} - {"0", "0.0"}):  # 0 is 0 in any unit
            first.setdefault("".join(sign for sign in f"%{MONEY}" if sign in each), text)
    for cell in field.cells.values() if len(field.texts) < len(field.cells) else ():
        if type(cell) is not Fraction and isinstance(cell, (Number, list)) and cell:
            first.setdefault("", cell)  # but a Fraction is how refimpl gives a value back
            break
    usual = trained.unit if trained else next(iter(first), "")
    if "%" not in (usual, *first):
        first.pop("", None)
        usual = usual or next(iter(first), "")
    for unit, cell in first.items():
        if unit != usual:
            other = f"the training values ({f'in {usual}' if usual else 'plain numbers'})"
            other = other if trained and usual == trained.unit else quoted(first[usual])
            raise sheet.refusal(field, cell, f"and {other} differ in their unit")
    return usual


def _has_fractions(sheet: Sheet, field: Field, trained: Spelling | None) -> bool:
    """Whether the column may have fractions. `120/80` and `2018/19` are seldom meant as such."""
    if field.name in sheet.listed("fractions") or (trained and trained.fractions):
        return True
    for text in field.samples:
        if any("/" in each for each in numerals(text, shares=False)):
            advice = f"give {option('fractions', field.name)} if it is one"
            names = "" if trained else f", or {option('nominal', field.name)} if it is a name"
            raise sheet.refusal(field, text, f"may or may not be a fraction; {advice}{names}")
    return False


def find_pairs(fields: Iterable[Field]) -> dict[str, Pair]:
    """Each NAME that has both columns. The ending may be in either letter case."""
    ends = {(field.name[:-3], field.name[-3:].lower()): field for field in fields}
    lows = [name for name, end in ends if name and end == "_lo" and (name, "_hi") in ends]
    return {name: (ends[name, "_lo"], ends[name, "_hi"]) for name in lows}


def read_pair(sheet: Sheet, name: str, pair: Pair, trained: Spelling | None = None) -> Read:
    """One column of intervals. A row gives both ends or neither."""
    (_, low, one), (_, high, other) = (read_quantities(sheet, f, "numeric", trained) for f in pair)
    keys = list(zip(low.keys, high.keys, strict=True))
    ends = {key: (low.cells.get(key[0]), high.cells.get(key[1])) for key in dict.fromkeys(keys)}
    known = {key: (lo, hi) for key, (lo, hi) in ends.items() if lo is not None or hi is not None}
    hint = "" if trained else f", or {option('pairs', False)} to keep the columns apart"

    def join(both: Any) -> Uncertain:
        if both[0] is None or both[1] is None:
            raise InvalidData(f"one end of the interval is missing; give both or neither{hint}")
        return interval(*both)

    field = sheet.read(Field(name, keys, known), join)
    spelling = one._replace(decimal=one.decimal or other.decimal, unit=one.unit or other.unit)
    return Read(Attribute(name, "uncertain"), field, spelling._replace(paired=True))
