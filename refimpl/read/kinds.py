"""What kind of attribute a column is. A column that could be taken in two ways is refused."""

import re
from collections import Counter
from decimal import Decimal
from itertools import filterfalse
from numbers import Real

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.numerals import NUMERAL
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Spelling
from refimpl.core.table import position_among
from refimpl.read.quantities import Read, is_uncertain, read_quantities
from refimpl.read.sheet import Field, Sheet, fold
from refimpl.read.spellings import bare, in_ascii, is_quantity

_FEW = 5
"""So many values with one unit, such as `36 months` and `60 months`, may well be categories."""
_DASHES = ("-", "--", "–", "—", "－")


def read_attribute(sheet: Sheet, field: Field) -> Read:
    """The attribute that a column holds, and its values."""
    refuse_other_types(sheet, field, field.declared in ("string", "date"))
    known = sheet.known(field)
    if field.declared == "numeric" or (known.cells and not field.declared):
        odd = filterfalse(bare(","), filterfalse(bare("."), known.texts))
        if field.declared or not (words := list(filterfalse(is_quantity, odd))):
            return read_quantities(sheet, field)
        _refuse_words_among_numbers(sheet, known, words)
    return read_nominal(sheet, field)


def read_nominal(sheet: Sheet, field: Field, on_request: bool = False) -> Read:
    """A column of names, in code-point order. Those that the user vouches for stay as typed."""
    names = sheet.names(field)
    if not isinstance(values := field.declared, tuple):
        refuse_doubtful_markers(sheet, field, names)
        if not on_request:
            if all(map(NUMERAL.fullmatch, names.texts)):
                names = sheet.read(names, whole)
            _refuse_near_duplicates(sheet, names)
        values = tuple(sorted(set(names.texts)))
    positions = sheet.read(names, position_among(values))
    return Read(Attribute(field.name, "nominal", values), positions, Spelling(sheet.markers()))


def refuse_other_types(sheet: Sheet, field: Field, declared: bool = False) -> None:
    """Dates, bytes and other objects are neither numbers nor names."""
    others = sorted(
        kind.__name__
        for kind in field.types
        if not issubclass(kind, (str, list, Real, Decimal)) or kind.__name__ == "timedelta64"
    )
    if declared or others:
        what = f"is a {field.declared} attribute" if declared else f"holds a {others[0]}"
        raise InvalidData(
            sheet.about(
                f"{quoted(field.name)} {what}, which is not supported; make numbers or text of "
                f"it, or leave it out with {option('ignore', field.name)}"
                + f", or read it as names with {option('nominal', field.name)}"
                * declared
            )
        )


def _refuse_words_among_numbers(sheet: Sheet, field: Field, words: list[str]) -> None:
    advice = f"or give {option('nominal', field.name)} if the column holds names"
    if numbers := len(field.cells) - len(words):
        rows = Counter(field.keys)
        lead = sum(rows[k] if is_quantity(c) else -rows[k] for k, c in field.cells.items())
        bounds = [w for w in words if re.fullmatch(r"[<>≤≥]=? ?[-+]?[0-9.,]+ ?%?", in_ascii(w))]
        bounded = bounds and not all(
            is_uncertain(c) or not is_quantity(c) for c in field.cells.values()
        )
        if bounded or numbers > len(words) or lead >= 0:
            complaint = "is not a number, but others in the column are; correct it, name it with"
            word = (bounds or words)[0]
            raise sheet.refusal(field, word, f"{complaint} {option('missing', word)}, {advice}")
    if len(words) > _FEW:
        measures = [re.fullmatch(r"[-+]?[0-9][0-9.,]* ?([^0-9]+)", word) for word in words]
        if all(measures) and len({found[1] for found in measures if found}) == 1:
            complaint = f"is a number with a unit; take the units out, {advice}"
            raise sheet.refusal(field, words[0], complaint)


def _refuse_near_duplicates(sheet: Sheet, field: Field) -> None:
    seen: dict[str, str] = {}
    for text in field.texts:
        if (other := seen.setdefault(fold(text), text)) != text:
            count = list(map(field.cells.get, field.keys)).count
            usual, odd = sorted([other, text], key=count, reverse=True)
            raise sheet.refusal(
                field,
                odd,
                f"is {quoted(usual)} on {sheet.line(field.row_of(usual))}; spell them alike, "
                f"or give {option('nominal', field.name)} to keep them apart",
            )


def refuse_doubtful_markers(sheet: Sheet, field: Field, names: Field) -> None:
    """Among `EU` and `AS`, `NA` may be North America. `-` is plainly a value only beside `+`."""
    doubtful = [] if any(text.startswith("+") for text in names.texts) else [*_DASHES]
    codes = [text for text in names.texts if len(text) == 2 and text.isalpha()]
    if all(map(str.isupper, names.texts)) and 2 * len(codes) > len(names.texts):
        doubtful.append("NA")
    settled = {*sheet.listed("missing"), *sheet.listed("not_missing")}
    for text in () if field.declared else field.texts:
        if text in doubtful and text not in settled:
            raise sheet.refusal(
                field,
                text,
                f"may be missing, or a value; give {option('missing', text)} if it is missing, "
                f"or {option('not_missing', text)} if it is a value",
            )
