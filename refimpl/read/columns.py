"""What each column is: its name, whether it names the rows, and its kind.

A column that could be taken in two ways is refused.
"""

import re
from collections.abc import Callable, Collection, Sequence
from numbers import Number

from refimpl.core.cells import read_name, whole
from refimpl.core.errors import InvalidData, quoted, some
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Spelling
from refimpl.read.quantities import Read, in_ascii, is_quantity, is_uncertain, read_quantities
from refimpl.read.sheet import MISSING, Field, Sheet, fold

_ID_NAME = (
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|index|idx|row|nr\.?|no\.|[#№])|[Nn]o|.*[^A-Z](Id|ID)"
    r"|(?i:(row|case|record|serial|s[lr]?|sample|patient|customer|user)[\W_]*(id|no|num(ber)?)\.?)"
    r"|.*[编編序][号號]"
)
_ONE_UNIT = r"[-+]?[0-9][0-9.,]*+ ?+([^0-9\0]+)(\0[-+]?[0-9][0-9.,]*+ ?+\1){5,}+"
"""Six or more, joined. Fewer, such as `36 months` and `60 months`, may well be categories."""
_DASHES = ("-", "--", "–", "—", "－")


def take_rows(sheet: Sheet, rows: Sequence[Sequence[object]], make: Callable[..., Field]) -> None:
    """Make columns of the rows. The first has the names; with no header they are c1, c2, …"""
    columns = list(zip(*rows, strict=True))
    if (header := sheet.options["header"]) is False:
        sheet.fields = [make(sheet, f"c{n}", cells) for n, cells in enumerate(columns, 1)]
        return
    where, sheet.lines = sheet.line(0), sheet.lines[1:]
    names = ["" if c is None else read_name(c).strip().replace("\n", " ") for c in rows[0]]
    sheet.fields = [make(sheet, name, each[1:]) for name, each in zip(names, columns, strict=True)]
    if header is None and _looks_like_data(sheet):
        raise InvalidData(
            f"{where}: {some([quoted(name) for name in names], 4)} look like values, not like "
            f"the names of columns; give {option('header', False)} if they are, or "
            f"{option('header', True)} if they are names" + "".join(f" ({n})" for n in sheet.notes)
        )
    check_names(sheet, where)


def _looks_like_data(sheet: Sheet) -> bool:
    """Whether half of the first row is like the cells below it, and no word tops any numbers."""
    names = [field.name for field in sheet.fields if field.name]
    if len(names) > 2 and names[:-1] == list(map(str, range(len(names) - 1))):  # pandas' own
        return False
    alike = 0
    for known in (field.known() for field in sheet.fields if field.name):
        if known.name in (*MISSING, *sheet.markers()) or is_quantity(known.name):
            alike += 1
        elif known.cells and all(map(is_quantity, [*known.cells.values()][:20])):
            return False
        else:
            alike += known.name in known.texts
    return 2 * alike >= len(names) > 0


def check_names(sheet: Sheet, where: str = "the names") -> None:
    """Refuse a name that is absent or repeated. Only an index or an empty column needs none."""
    kept: dict[str, int] = {}
    for number, field in enumerate(sheet.fields, 1):
        if field.name in kept:
            both = f"columns {kept[field.name]} and {number} are both called {quoted(field.name)}"
            advice = f"rename one, or give {option('header', False)} if these are values"
            raise InvalidData(f"{where}: {both}; {advice}")
        if field.name and not field.name.startswith("Unnamed: "):  # as pandas calls it
            kept[field.name] = number
        elif (names := field.names()).cells:
            if kept or not (all(map(str.isdecimal, names.texts)) or _names_rows(names)):
                raise names.refusal(names.texts[0], f"stands in column {number}, which has no name")
            sheet.ids = sheet.ids if _counts_rows(names) else [name or "" for name in names.rows]
    sheet.fields = [field for field in sheet.fields if field.name in kept]


def take_ids(sheet: Sheet, in_use: Collection[str]) -> None:
    """Take out the columns that name the rows. Of several, the first gives the names.

    For training, only one called `id` may repeat itself, and ARFF's must be a string.
    """
    training = sheet.schema is None
    for field in sheet.fields[::-1]:
        if field.name in in_use or (training and field.declared not in (None, "string")):
            continue
        plain, varied = fold(field.name) == "id", 2 * len(field.cells) > len(field.keys)
        if plain or ((varied or not training) and re.fullmatch(_ID_NAME, field.name)):
            names = field.names(keep=MISSING if plain else ())
            if plain or not training or _names_rows(names):
                sheet.ids = [name or "" for name in names.rows]
                sheet.fields.remove(field)
                if training and not plain:
                    sheet.notes.append(f"{quoted(field.name)} names the rows, and is no attribute")


def _names_rows(names: Field) -> bool:
    """Whether the names are all different, and are no measurements."""
    codes = all(map(str.isdecimal, names.samples)) or not all(map(is_quantity, names.samples))
    return codes and len(set(names.texts)) == len(names.keys) - names.rows.count(None)


def _counts_rows(field: Field) -> bool:
    """Whether the column goes 0, 1, 2, … or 1, 2, 3, …"""
    counts = (enumerate(map(field.cells.get, field.keys), start) for start in (0, 1))
    return any(all(cell in (n, str(n), f"{n}.0") for n, cell in each) for each in counts)


def read_attribute(field: Field) -> Read:
    """The attribute that a column holds, and its values."""
    _refuse_other_types(known := field.known())
    if len(field.keys) >= 5 and _counts_rows(field):  # in fewer rows, 1, 2, 3 may well be chance
        advice = f"{option('ignore', field.name)} leaves it out"
        field.sheet.notes.append(f"{quoted(field.name)} only counts the rows ({advice})")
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
    odd = [c for c in field.samples if not (isinstance(c, (str, Number)) or is_uncertain(c))]
    if odd or field.declared in ("string", "date"):
        what = f"holds a {type(odd[0]).__name__}" if odd else f"is a {field.declared} attribute"
        way_out = "convert it first" if odd else f"give {option('nominal', field.name)}"
        advice = f"{way_out}, or leave it out with {option('ignore', field.name)}"
        raise InvalidData(f"{quoted(field.name)} {what}, which is not supported; {advice}")


def _refuse_words_among_numbers(field: Field) -> None:
    mixed = any(map(is_quantity, field.samples))
    numbers = {key: cell for key, cell in field.cells.items() if mixed and is_quantity(cell)}
    words = [cell for key, cell in field.cells.items() if key not in numbers]
    rows, known = (sum(map(cells.__contains__, field.keys)) for cells in (numbers, field.cells))
    bounds = [w for w in words if mixed and re.fullmatch(r"[<>≤≥]=?[-+0-9.,% ]+", in_ascii(w))]
    bounded = bounds and not all(map(is_uncertain, numbers.values()))  # not <30, 30..40, >40
    if bounded or len(numbers) > len(words) or 2 * rows >= known:
        word = (bounds or words)[0]
        advice = f"correct it, name it with {option('missing', word)}"
        complaint = f"is not a number, but others in the column are; {advice}"
    elif re.fullmatch(_ONE_UNIT, "\0".join(words)):
        word, complaint = words[0], "is a number with a unit; take the units out"
    else:
        return
    raise field.refusal(word, f"{complaint}, or give {option('nominal', field.name)} for names")


def _refuse_near_duplicates(field: Field) -> None:
    seen: dict[str, str] = {}
    for text in field.texts:
        if (other := seen.setdefault(fold(text), text)) != text:
            usual, odd = sorted([other, text], key=field.rows.count, reverse=True)
            advice = f"spell them alike, or give {option('nominal', field.name)} to keep them apart"
            where = field.sheet.line(field.rows.index(usual))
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
