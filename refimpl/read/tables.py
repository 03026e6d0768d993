"""From a sheet to a training table: which column is the class, and what the others are."""

from collections.abc import Collection, Iterator, Sequence

from refimpl.core.errors import EmptyTrainingSet, InvalidData, InvalidRequest, counted, quoted, some
from refimpl.core.options import option
from refimpl.core.schema import Schema
from refimpl.core.table import Table, encode
from refimpl.read import columns
from refimpl.read.quantities import Read, find_pairs, is_quantity, is_uncertain, read_pair
from refimpl.read.sheet import Field, Sheet, fold
lazy from refimpl.read.queries import to_test_table

MANY = 20
"""More distinct numbers than this are measurements."""

_CLASS_NAMES = ("class", "label", "target")
_TOTALS = ("total", "totals", "grand total", "sum", "合计", "总计")


def to_table(sheet: Sheet, target: str | None = None) -> Table:
    """The sheet's table. The class is the last column, unless `target` names another."""
    if sheet.schema:
        return to_test_table(sheet, sheet.schema)
    target = None if target is None else sheet.find(target, "target")
    nominal, ignored, _ = (named(sheet, each) for each in ("nominal", "ignore", "fractions"))
    if target in ignored:
        raise InvalidRequest(f"{quoted(target)} is the class, so it cannot be ignored")
    ignored += find_pairs(field for field in sheet.fields if field.name in ignored)
    sheet.fields = [field for field in sheet.fields if field.name not in ignored]
    columns.take_ids(sheet, in_use={target or "", *nominal})
    if len(sheet.fields) < 2:
        hint = "; columns are separated by commas, semicolons or tabs" * bool(sheet.source)
        found = f"found {counted(len(sheet.fields), 'column')} to use"
        raise InvalidData(f"{found}, but a table needs a class and an attribute{hint}")
    name, as_names = target or sheet.fields[-1].name, {*nominal, *sheet.categorical}
    if target is None and name not in as_names:
        _check_default_class(sheet.fields[-1])
    labels, numbers = labelled_rows(sheet, name)
    classes = columns.read_nominal(labels, on_request=name in as_names)
    _refuse_note_as_class(labels)
    return assemble([*_attributes(labels, as_names), classes], numbers, sorted(ignored))


def named(sheet: Sheet, name: str) -> list[str]:
    """Turn an option into the columns that it lists. A pair's NAME stands for both of its own."""
    pairs, names, found = find_pairs(sheet.fields), {field.name for field in sheet.fields}, []
    for item in sheet.options[name]:
        for each in [item] if item in names else filter(None, map(str.strip, item.split(","))):
            column = sheet.find(each, name, also=pairs)
            found += [column] if column in names else [field.name for field in pairs[column]]
    sheet.options[name] = found
    return found


def labelled_rows(
    sheet: Sheet, target: str, keep: Collection[str] = (), added: Sequence[str] = ()
) -> tuple[Field, list[int]]:
    """Drop the rows that have no class, so that a line of totals has no say in any column's kind.

    Returns the class column, and the numbers that the other rows had.
    """
    position = [field.name for field in sheet.fields].index(target)
    known = sheet.fields[position].names(keep, added)
    rows = [row for row, key in enumerate(known.keys) if key in known.cells]
    if not rows:
        raise EmptyTrainingSet(f"there is no row with a class in {quoted(target)}")
    if lost := [row for row, key in enumerate(known.keys) if key not in known.cells]:
        where = some([sheet.line(lost[0]), *(sheet.lines[row] for row in lost[1:6])])
        sheet.notes.append(f"dropped {counted(len(lost), 'row')} with no class ({where})")
        columns.refuse_doubtful_markers(sheet.fields[position], known)
        for n, field in enumerate(sheet.fields):
            keys = [field.keys[row] for row in rows]
            cells = {key: field.cells[key] for key in keys if key in field.cells}
            sheet.fields[n] = field.having(cells, keys)
        sheet.ids = sheet.ids and [sheet.ids[row] for row in rows]
        sheet.lines = [sheet.lines[row] for row in rows]
    return sheet.fields[position], rows


def assemble(read: list[Read], numbers: list[int], ignored: Sequence[str] = ()) -> Table:
    """The table of these columns, of which the last is the class."""
    *attributes, classes = [column.attribute for column in read]
    spellings = {column.attribute.name: column.spelling for column in read}
    if len(marks := {each.decimal for each in spellings.values()} - {None}) == 1:
        for name in (each.name for each in attributes if each.kind != "nominal"):
            spellings[name] = spellings[name]._replace(decimal=next(iter(marks)))
    schema = Schema(attributes, classes.values, classes.name, spellings, ignored)
    *coded, labels = [encode(attribute, field.keys, field.cells) for attribute, field, _ in read]
    return Table.of_columns(schema, coded, labels.codes, numbers, read[-1].field.sheet.ids)


def _attributes(labels: Field, as_names: Collection[str]) -> Iterator[Read]:
    """Each column but the class. A pair stands where its NAME_lo does."""
    sheet, fields = labels.sheet, [field for field in labels.sheet.fields if field is not labels]
    pairs = find_pairs(f for f in fields if sheet.options["pairs"] and f.name not in as_names)
    stems = {field: name for name, pair in pairs.items() for field in pair}
    for field in fields:
        if field.name in as_names:
            yield columns.read_nominal(field, on_request=True)
        elif field not in stems:
            yield columns.read_attribute(field)
        elif field is pairs[name := stems[field]][0]:
            yield read_pair(name, pairs[name])


def _check_default_class(field: Field) -> None:
    """The last column is the class only by default, so it has to look like one."""
    sheet, known, rows = field.sheet, field.known(), len(field.keys)
    for other in sheet.fields[:-1]:
        if fold(other.name) in _CLASS_NAMES and fold(field.name) not in _CLASS_NAMES:
            hint = option("target", other.name)
            sheet.notes.append(f"{quoted(other.name)} is an attribute (did you mean {hint}?)")
    if isinstance(field.declared, tuple):
        return
    if sheet.options["pairs"] and any(field in pair for pair in find_pairs(sheet.fields).values()):
        what = f"is one end of an interval (unless you give {option('pairs', False)})"
    elif known.cells and all(is_quantity(cell) and is_uncertain(cell) for cell in known.samples):
        what = "holds intervals"
    elif len(known.cells) > MANY and (count := sum(map(is_quantity, known.cells.values()))) > MANY:
        what = f"holds {count:,} different numbers"
    elif len(known.cells) == rows > MANY:
        what = "differs in every row"
    elif 2 * (gaps := sum(cell is None for cell in known.rows)) > rows:
        what = f"has no value in {gaps:,} of {counted(rows, 'row')}"
    else:
        return
    advice = f"name the class with {option('target')}"
    raise InvalidData(f"the last column, {quoted(field.name)}, {what}; {advice}")


def _refuse_note_as_class(labels: Field) -> None:
    """Where the class comes first, a spreadsheet's footnote or totals would pass for a row."""
    sheet, last = labels.sheet, labels.keys[-1]
    if sheet.source and labels is sheet.fields[0] and labels.keys.count(last) == 1:
        alone = all(field.rows[-1] == "" for field in sheet.fields[1:])
        if alone or fold(labels.cells[last]) in _TOTALS:
            complaint = "may be a note or a class; delete the line, or move it up if it is a row"
            raise labels.refusal(labels.cells[last], complaint)
