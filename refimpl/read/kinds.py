"""What kind of attribute a column is. A column that could be taken in two ways is refused."""

import re
from collections import Counter

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.schema import Attribute
from refimpl.read.sheet import Field, Sheet, as_list, fold
from refimpl.read.spellings import plain_numbers, words_in

_FEW = 5
"""So many values with one unit, such as `36 months` and `60 months`, may well be categories."""


def read_attribute(sheet: Sheet, field: Field) -> tuple[Attribute, Field]:
    """The attribute that a column holds, and its cells as `Table` reads them."""
    if isinstance(field.declared, tuple):
        return read_nominal(sheet, field)
    if field.declared not in (None, "numeric"):
        raise InvalidData(
            sheet.about(
                f"{quoted(field.name)} is a {field.declared} attribute, which is not supported; "
                "leave it out with --ignore, or read it as names with --nominal"
            )
        )
    known = sheet.blanked(field)
    words = [] if field.declared else words_in(known)
    if words or not (known.distinct or field.declared):
        _refuse_words_among_numbers(sheet, known, words)
        return read_nominal(sheet, field)
    return quantity(plain_numbers(sheet, known))


def quantity(field: Field) -> tuple[Attribute, Field]:
    """A column in plain spelling is numeric, unless it has an interval."""
    return Attribute(field.name, "numeric" if field.all_numerals else "uncertain"), field


def read_nominal(sheet: Sheet, field: Field, on_request: bool = False) -> tuple[Attribute, Field]:
    """A column of names, in code-point order. Those that the user vouches for are not checked."""
    known = sheet.blanked(field)
    if isinstance(field.declared, tuple):
        return Attribute(field.name, "nominal", field.declared), known
    _refuse_doubtful_na(sheet, field, known)
    if known.all_numerals:
        known = known.recoded(whole)
    if not on_request:
        _refuse_near_duplicates(sheet, known)
    return Attribute(field.name, "nominal", tuple(sorted(known.distinct))), known


def _refuse_words_among_numbers(sheet: Sheet, field: Field, words: list[str]) -> None:
    advice = f"or give --nominal {quoted(field.name)} if the column holds names"
    if numbers := len(field.distinct) - len(words):
        counts = Counter(filter(None, field.cells))
        if numbers > len(words) or counts.total() >= 2 * sum(counts[word] for word in words):
            complaint = f"{quoted(words[0])} is not a number, but others in the column are"
            raise sheet.refusal(
                field, words[0], f"{complaint}; correct it, name it with --missing, {advice}"
            )
    if len(words) > _FEW:
        measures = [re.fullmatch(r"[-+]?[0-9][0-9.,]* ?([^0-9]+)", word) for word in words]
        if all(measures) and len({found[1] for found in measures if found}) == 1:
            complaint = f"{quoted(words[0])} is a number with a unit; take the units out, {advice}"
            raise sheet.refusal(field, words[0], complaint)


def _refuse_near_duplicates(sheet: Sheet, field: Field) -> None:
    seen: dict[str, str] = {}
    for cell in field.distinct:
        if (other := seen.setdefault(fold(cell), cell)) != cell:
            usual, odd = sorted([other, cell], key=field.cells.count, reverse=True)
            raise sheet.refusal(
                field,
                odd,
                f"{quoted(odd)} is {quoted(usual)} on {sheet.line(field.cells.index(usual))}; "
                f"spell them alike, or give --nominal {quoted(field.name)} to keep them apart",
            )


def _refuse_doubtful_na(sheet: Sheet, field: Field, known: Field) -> None:
    """Among `EU` and `AS`, `NA` is as likely North America as it is missing."""
    settled = "NA" in known.distinct or "NA" in as_list(sheet.dialect.get("missing", ()))
    if "NA" in field.distinct and not settled:
        codes = [cell for cell in known.distinct if len(cell) == 2 and cell.isalpha()]
        if all(map(str.isupper, known.distinct)) and 2 * len(codes) > len(known.distinct):
            raise sheet.refusal(
                field,
                "NA",
                f"'NA' may be missing, or a code like {quoted(codes[0])}; "
                "give --missing NA if it is missing, or --not-missing NA if it is a value",
            )
