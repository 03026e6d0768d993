"""What kind of attribute a column is. A column that could be taken in two ways is refused."""

import re
from decimal import Decimal
from numbers import Real

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Spelling
from refimpl.read.quantities import Read, in_ascii, is_quantity, is_uncertain, read_quantities
from refimpl.read.sheet import Field, fold

_FEW = 5
"""So many values with one unit, such as `36 months` and `60 months`, may well be categories."""
_ONE_UNIT = r"[-+]?[0-9][0-9.,]*+ ?+([^0-9\0]+)(\0[-+]?[0-9][0-9.,]*+ ?+\1)++"
_DASHES = ("-", "--", "–", "—", "－")


def read_attribute(field: Field) -> Read:
    """The attribute that a column holds, and its values."""
    _refuse_other_types(known := field.known())
    if field.declared == "numeric" or (known.cells and not field.declared):
        if all(map(is_quantity, known.samples)):
            return read_quantities(known, None)
        _refuse_words_among_numbers(known)
    return read_nominal(field)


def read_nominal(field: Field, on_request: bool = False) -> Read:
    """A column of names, in code-point order. Those that the user vouches for stay as typed."""
    if not on_request:
        _refuse_other_types(field)
    names = field.names()
    if not isinstance(values := field.declared, tuple):
        refuse_doubtful_markers(field, names)
        if not on_request:
            names = names.read(whole) if all(map(is_quantity, names.samples)) else names
            _refuse_near_duplicates(names)
        values = tuple(sorted(set(names.texts)))
    attribute = Attribute(field.name, "nominal", values)
    return Read(attribute, names.read(attribute.reader()), Spelling(field.sheet.markers()))


def _refuse_other_types(field: Field) -> None:
    """Dates, bytes and other objects are neither numbers nor names, and nor is ARFF's `string`."""
    odd = [c for c in field.samples if not (isinstance(c, (str, Real, Decimal)) or is_uncertain(c))]
    if odd or field.declared in ("string", "date"):
        what = (
            f"holds {type(odd[0]).__name__} objects" if odd else f"is a {field.declared} attribute"
        )
        way_out = "convert it first" if odd else f"give {option('nominal', field.name)}"
        advice = f"{way_out}, or leave it out with {option('ignore', field.name)}"
        raise InvalidData(f"{quoted(field.name)} {what}, which is not supported; {advice}")


def _refuse_words_among_numbers(field: Field) -> None:
    mixed = any(map(is_quantity, field.samples))
    numbers = field.having({k: c for k, c in field.cells.items() if mixed and is_quantity(c)})
    words = [cell for key, cell in field.cells.items() if key not in numbers.cells]
    bounds = [w for w in words if mixed and re.fullmatch(r"[<>≤≥]=?[-+0-9.,% ]+", in_ascii(w))]
    bounded = bounds and not all(map(is_uncertain, numbers.samples))  # not <30, 30..40, >40
    if bounded or len(numbers.cells) > len(words) or 2 * numbers.filled >= field.filled:
        word = (bounds or words)[0]
        advice = f"correct it, name it with {option('missing', word)}"
        complaint = f"is not a number, but others in the column are; {advice}"
    elif len(words) > _FEW and re.fullmatch(_ONE_UNIT, "\0".join(words)):
        word, complaint = words[0], "is a number with a unit; take the units out"
    else:
        return
    raise field.refusal(word, f"{complaint}, or give {option('nominal', field.name)} for names")


def _refuse_near_duplicates(field: Field) -> None:
    seen: dict[str, str] = {}
    for text in field.texts:
        if (other := seen.setdefault(fold(text), text)) != text:
            rows = list(map(field.cells.get, field.keys))
            usual, odd = sorted([other, text], key=rows.count, reverse=True)
            advice = f"spell them alike, or give {option('nominal', field.name)} to keep them apart"
            where = field.sheet.line(rows.index(usual))
            raise field.refusal(odd, f"is {quoted(usual)} on {where}; {advice}")


def refuse_doubtful_markers(field: Field, names: Field) -> None:
    """Among `EU` and `AS`, `NA` may be North America. `-` is plainly a value only beside `+`."""
    doubtful = set() if any(text.startswith("+") for text in names.texts) else {*_DASHES}
    codes = [text for text in names.texts if len(text) == 2 and text.isalpha()]
    if all(map(str.isupper, names.texts)) and 2 * len(codes) > len(names.texts):
        doubtful.add("NA")
    doubtful -= {*field.sheet.options["missing"], *field.sheet.options["not_missing"]}
    for text in () if field.declared else filter(doubtful.__contains__, field.texts):
        missing, value = option("missing", text), option("not_missing", text)
        advice = f"give {missing} if it is missing, or {value} if it is a value"
        raise field.refusal(text, f"may be missing, or a value; {advice}")
