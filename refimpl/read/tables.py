"""From a sheet to a training table: which column is the class, and what the others are."""

from collections.abc import Collection, Iterator, Sequence

from refimpl.core.errors import EmptyTrainingSet, InvalidRequest, RefimplError, quoted
from refimpl.core.options import option
from refimpl.core.schema import Schema
from refimpl.core.table import Table, encode
from refimpl.read.header import counts_rows, take_ids
from refimpl.read.kinds import (
    read_attribute,
    read_nominal,
    refuse_doubtful_markers,
    refuse_other_types,
)
from refimpl.read.quantities import Read, find_pairs, is_uncertain, read_pair
from refimpl.read.sheet import Field, Names, Sheet, as_list, counted, fold, some
from refimpl.read.spellings import is_quantity

MANY = 20
"""More distinct numbers than this are measurements, and more distinct names may name the rows."""

_CLASS_NAMES = ("class", "label", "target")
_TOTALS = ("total", "totals", "grand total", "sum", "合计", "总计")
_A_COUNT = 5
"""In fewer rows than this, 1, 2, 3 may well be chance."""


def to_table(
    sheet: Sheet, target: str | None, ignore: Names = (), nominal: Names = (), pairs: bool = True
) -> Table:
    """The sheet's table. The class is the last column, unless `target` names another."""
    target = None if target is None else sheet.find(target, "target")
    as_names, ignored = named(sheet, nominal, "nominal"), named(sheet, ignore, "ignore")
    sheet.dialect["fractions"] = named(sheet, sheet.listed("fractions"), "fractions")
    if target in ignored:
        raise InvalidRequest(f"{quoted(target)} is the class, so it cannot be ignored")
    ignored |= find_pairs(field for field in sheet.fields if field.name in ignored).keys()
    sheet.fields = [field for field in sheet.fields if field.name not in ignored]
    take_ids(sheet, in_use={target or "", *as_names}, training=True)
    if len(sheet.fields) < 2:
        hint = "; columns are separated by commas, semicolons or tabs" * bool(sheet.source)
        found = f"found {counted(len(sheet.fields), 'column')} to use"
        raise sheet.fault(f"{found}, but a table needs a class and an attribute{hint}")
    name, as_names = target or sheet.fields[-1].name, as_names | sheet.categorical
    if target is None and name not in as_names:
        _refuse_unlikely_class(sheet, sheet.fields[-1], pairs)
    for field in sheet.fields[:-1] if target is None and fold(name) not in _CLASS_NAMES else ():
        if fold(field.name) in _CLASS_NAMES:
            hint = option("target", field.name)
            sheet.notes.append(f"{quoted(field.name)} is an attribute (did you mean {hint}?)")
    total, (labels, numbers) = len(sheet.lines), labelled_rows(sheet, name)
    if name not in as_names and not labels.declared:
        refuse_other_types(sheet, labels)
    classes = read_nominal(sheet, labels, on_request=name in as_names)
    others = [field for field in sheet.fields if field.name != name]
    _refuse_note_as_class(sheet, labels, others)
    columns = list(_attributes(sheet, others, as_names, pairs))
    _note_row_names(sheet, columns)
    return assemble(sheet, [*columns, classes], numbers, total, sorted(ignored))


def labelled_rows(
    sheet: Sheet, target: str, keep: Collection[str] = (), added: Sequence[str] = ()
) -> tuple[Field, list[int]]:
    """Drop the rows that have no class, so that a line of totals has no say in any column's kind.

    Returns the class column, and the numbers that the other rows had.
    """
    position = [field.name for field in sheet.fields].index(target)
    known = sheet.names(sheet.fields[position], keep, added)
    rows = [row for row, key in enumerate(known.keys) if key in known.cells]
    if not rows:
        raise EmptyTrainingSet(sheet.about(f"there is no row with a class in {quoted(target)}"))
    if len(rows) < len(known.keys):
        lost = [row for row, key in enumerate(known.keys) if key not in known.cells]
        where = some([sheet.line(lost[0]), *(sheet.lines[row] for row in lost[1:6])])
        sheet.notes.append(f"dropped {counted(len(lost), 'row')} with no class ({where})")
        refuse_doubtful_markers(sheet, sheet.fields[position], known)
        sheet.keep_rows(rows)
    return sheet.fields[position], rows


def assemble(
    sheet: Sheet, columns: Sequence[Read], numbers: list[int], total: int, ignored: Names = ()
) -> Table:
    """The table of these columns, of which the last is the class."""
    *attributes, classes = [column.attribute for column in columns]
    spellings = {column.attribute.name: column.spelling for column in columns}
    if len(marks := {each.decimal for each in spellings.values()} - {None}) == 1:
        for name in (each.name for each in attributes if each.kind != "nominal"):
            spellings[name] = spellings[name]._replace(decimal=next(iter(marks)))
    try:
        schema = Schema(attributes, classes.values, classes.name, spellings, ignored)
    except RefimplError as error:
        raise type(error)(sheet.about(str(error))) from None
    *coded, labels = [encode(attribute, field.keys, field.cells) for attribute, field, _ in columns]
    ids, dropped = sheet.row_names(), total - len(numbers)
    return Table.of_columns(schema, coded, labels.codes, numbers, ids, dropped)


def named(sheet: Sheet, given: Names, given_as: str) -> set[str]:
    """The columns that an option lists. A pair's NAME stands for both of its columns."""
    pairs, names = find_pairs(sheet.fields), {field.name for field in sheet.fields}
    found: set[str] = set()
    for item in as_list(given):
        for each in [item] if item in names else filter(None, map(str.strip, item.split(","))):
            name = sheet.find(each, given_as, also=pairs)
            found |= {name} if name in names else {field.name for field in pairs[name]}
    return found


def _attributes(
    sheet: Sheet, fields: Sequence[Field], as_names: Collection[str], pairs: bool
) -> Iterator[Read]:
    """Each attribute. A pair stands where its NAME_lo does."""
    found = find_pairs(field for field in fields if pairs and field.name not in as_names)
    stems = {field: name for name, pair in found.items() for field in pair}
    for field in fields:
        if field.name in as_names:
            yield read_nominal(sheet, field, on_request=True)
        elif field not in stems:
            yield read_attribute(sheet, field)
        elif field is found[name := stems[field]][0]:
            yield read_pair(sheet, name, found[name])


def _refuse_unlikely_class(sheet: Sheet, field: Field, pairs: bool) -> None:
    """The last column is the class only by default, so it has to look like one."""
    if isinstance(field.declared, tuple):
        return
    cells, rows = sheet.known(field).cells, len(field.keys)
    if pairs and any(field in pair for pair in find_pairs(sheet.fields).values()):
        what = f"is one end of an interval (unless you give {option('pairs', False)})"
    elif all(is_quantity(cell) and is_uncertain(cell) for cell in cells.values()) and cells:
        what = "holds intervals"
    elif len(cells) > MANY and (numbers := sum(map(is_quantity, cells.values()))) > MANY:
        what = f"holds {numbers:,} different numbers"
    elif len(cells) > MANY and len(cells) == rows:
        what = "differs in every row"
    elif 2 * (gaps := rows - sum(map(cells.__contains__, field.keys))) > rows:
        what = f"has no value in {gaps:,} of {counted(rows, 'row')}"
    else:
        return
    advice = f"name the class with {option('target')}"
    raise sheet.fault(f"the last column, {quoted(field.name)}, {what}; {advice}")


def _refuse_note_as_class(sheet: Sheet, labels: Field, others: Sequence[Field]) -> None:
    """Where the class comes first, a spreadsheet's footnote or totals would pass for a row."""
    last = labels.keys[-1]
    if not (sheet.source and labels is sheet.fields[0] and labels.keys.count(last) == 1):
        return
    alone = all(field.cells.get(field.keys[-1]) == "" for field in others)
    if alone or fold(labels.cells[last]) in _TOTALS:
        complaint = "may be a note or a class; delete the line, or move it up if it is a row"
        raise sheet.refusal(labels, labels.cells[last], complaint)


def _note_row_names(sheet: Sheet, columns: Sequence[Read]) -> None:
    rows = len(sheet.lines)
    for (name, kind, values), field, _ in columns:
        if len(values) > max(MANY, 0.9 * rows) and not field.declared:
            what = "differs in nearly every row"
        elif kind == "numeric" and rows >= _A_COUNT and counts_rows(field):
            what = "only counts the rows"
        else:
            continue
        sheet.notes.append(f"{quoted(name)} {what} ({option('ignore', name)} leaves it out)")
