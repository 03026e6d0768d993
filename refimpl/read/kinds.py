"""What kind of attribute a column is. A column that could be taken in two ways is refused."""

import re
from decimal import Decimal
from numbers import Real

from refimpl.core.cells import whole
from refimpl.core.errors import quoted
from refimpl.core.numerals import NUMERAL
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Spelling
from refimpl.core.table import position_among
from refimpl.read.quantities import Read, is_uncertain, read_quantities
from refimpl.read.sheet import Field, Sheet, fold
from refimpl.read.spellings import in_ascii, is_quantity

_FEW = 5
"""So many values with one unit, such as `36 months` and `60 months`, may well be categories."""
_DASHES = ("-", "--", "–", "—", "－")


def read_attribute(sheet: Sheet, field: Field) -> Read:
    """The attribute that a column holds, and its values."""
    refuse_other_types(sheet, field)
    known = sheet.known(field)
    if field.declared == "numeric" or (known.cells and not field.declared):
        if all(map(is_quantity, known.samples)):
            return read_quantities(sheet, field)
        _refuse_words_among_numbers(sheet, known)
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


def refuse_other_types(sheet: Sheet, field: Field) -> None:
    """Dates, bytes and other objects are neither numbers nor names, and nor is ARFF's `string`."""
    usual = (str, list, Real, Decimal)
    others = [f"holds the type {t.__name__}" for t in field.types if not issubclass(t, usual)]
    advice = "convert it first"
    if field.declared in ("string", "date"):
        others = [f"is a {field.declared} attribute"]
        advice = f"read it as names with {option('nominal', field.name)}"
    if others:
        advice += f", or leave it out with {option('ignore', field.name)}"
        raise sheet.fault(f"{quoted(field.name)} {min(others)}, which is not supported; {advice}")


def _refuse_words_among_numbers(sheet: Sheet, field: Field) -> None:
    advice = f"or give {option('nominal', field.name)} if the column holds names"
    mixed = field.types != {str} or any(map(is_quantity, field.samples))
    numbers = {key: cell for key, cell in field.cells.items() if mixed and is_quantity(cell)}
    words = [cell for key, cell in field.cells.items() if key not in numbers]
    if numbers:
        rows, known = (sum(map(c.__contains__, field.keys)) for c in (numbers, field.cells))
        bounds = [w for w in words if re.fullmatch(r"[<>≤≥]=? ?[-+]?[0-9.,]+ ?%?", in_ascii(w))]
        bounded = bounds and not all(map(is_uncertain, numbers.values()))  # not <30, 30..40, >40
        if bounded or len(numbers) > len(words) or 2 * rows >= known:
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
            advice = f"spell them alike, or give {option('nominal', field.name)} to keep them apart"
            complaint = f"is {quoted(usual)} on {sheet.line(field.row_of(usual))}; {advice}"
            raise sheet.refusal(field, odd, complaint)


def refuse_doubtful_markers(sheet: Sheet, field: Field, names: Field) -> None:
    """Among `EU` and `AS`, `NA` may be North America. `-` is plainly a value only beside `+`."""
    doubtful = [] if any(text.startswith("+") for text in names.texts) else [*_DASHES]
    codes = [text for text in names.texts if len(text) == 2 and text.isalpha()]
    if all(map(str.isupper, names.texts)) and 2 * len(codes) > len(names.texts):
        doubtful.append("NA")
    settled = {*sheet.listed("missing"), *sheet.listed("not_missing")}
    for text in () if field.declared else field.texts:
        if text in doubtful and text not in settled:
            missing, value = option("missing", text), option("not_missing", text)
            advice = f"give {missing} if it is missing, or {value} if it is a value"
            raise sheet.refusal(field, text, f"may be missing, or a value; {advice}")
