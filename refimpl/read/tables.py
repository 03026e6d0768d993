"""From a sheet to a training table: which column is the class, and what the others are."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from refimpl.core.errors import EmptyTrainingSet, InvalidData, InvalidRequest, RefimplError, quoted
from refimpl.core.schema import Attribute, Schema
from refimpl.core.table import Table
from refimpl.read.header import take_ids
from refimpl.read.kinds import read_attribute, read_nominal
from refimpl.read.pairs import find_pairs, join_pair
from refimpl.read.sheet import Field, Sheet, as_list, counted, fold, some
from refimpl.read.spellings import is_quantity

Names = str | Iterable[str]

MANY = 20
"""More distinct numbers than this are measurements, and more distinct names may name the rows."""

_CLASS_NAMES = ("class", "label", "target")


def to_table(
    sheet: Sheet, target: str | None, ignore: Names = (), nominal: Names = (), pairs: bool = True
) -> Table:
    """The sheet's table. The class is the last column, unless `target` names another."""
    target = None if target is None else sheet.find(target, "--target")
    as_names = _named(sheet, nominal, "--nominal")
    ignored = _named(sheet, ignore, "--ignore")
    if target in ignored:
        raise InvalidRequest(f"{quoted(target)} is the class, so it cannot be ignored")
    sheet.fields = [field for field in sheet.fields if field.name not in ignored]
    take_ids(sheet, in_use={target or "", *as_names})
    if len(sheet.fields) < 2:
        raise InvalidData(
            sheet.about(
                f"found {counted(len(sheet.fields), 'column')} to use, but a table needs a class "
                "and an attribute; columns are separated by commas, semicolons or tabs"
            )
        )
    name = target or sheet.fields[-1].name
    if target is None and name not in as_names:
        _refuse_unlikely_class(sheet, sheet.fields[-1], pairs)
        for field in sheet.fields[:-1]:
            if fold(field.name) in _CLASS_NAMES and fold(name) not in _CLASS_NAMES:
                sheet.notes.append(f"{quoted(field.name)} is an attribute (--target it?)")
    labels, drop = labelled_rows(sheet, name)
    classes, labels = read_nominal(sheet, labels, on_request=name in as_names)
    others = [field for field in sheet.fields if field.name != name]
    columns = list(_attributes(sheet, others, as_names, pairs))
    _note_row_names(sheet, [attribute for attribute, field in columns if field.declared is None])
    return assemble(sheet, [*columns, (classes, labels)], drop)


def labelled_rows(sheet: Sheet, target: str, keep: Collection[str] = ()) -> tuple[Field, list[int]]:
    """Empty the rows that have no class, so that a line of totals has no say in any column's kind.

    Returns the class column and those rows. `Table` drops them, and keeps the others' numbers.
    """
    labels = next(field for field in sheet.fields if field.name == target)
    cells = sheet.blanked(labels, keep).cells
    drop = [row for row, cell in enumerate(cells) if cell is None] if None in cells else []
    if len(drop) == len(cells):
        raise EmptyTrainingSet(sheet.about(f"there is no row with a class in {quoted(target)}"))
    for position, field in enumerate(sheet.fields if drop else ()):
        if field is not labels:
            kept = [
                c if label is not None else None
                for c, label in zip(field.cells, cells, strict=True)
            ]
            sheet.fields[position] = Field(field.name, kept, field.declared)
    return labels, drop


def assemble(sheet: Sheet, columns: Sequence[tuple[Attribute, Field]], drop: list[int]) -> Table:
    """The table of these columns, of which the last is the class."""
    *attributes, classes = [attribute for attribute, _ in columns]
    try:
        schema = Schema(attributes, classes.values, classes.name)
    except RefimplError as error:
        raise type(error)(sheet.about(str(error))) from None
    if drop:
        where = some([sheet.line(drop[0]), *(sheet.lines[row] for row in drop[1:6])])
        sheet.notes.append(f"dropped {counted(len(drop), 'row')} with no class ({where})")
    rows = zip(*[field.cells for _, field in columns], strict=True)
    return Table(schema, rows, sheet.row_names())


def _named(sheet: Sheet, given: Names, option: str) -> set[str]:
    """The columns that an option lists. A pair's NAME stands for both of its columns."""
    pairs, names = find_pairs(sheet.fields), {field.name for field in sheet.fields}
    found: set[str] = set()
    for item in as_list(given):
        for each in [item] if item in names else filter(None, map(str.strip, item.split(","))):
            name = sheet.find(each, option, also=pairs)
            found |= {name} if name in names else {field.name for field in pairs[name]}
    return found


def _attributes(
    sheet: Sheet, fields: Sequence[Field], as_names: Collection[str], pairs: bool
) -> Iterator[tuple[Attribute, Field]]:
    """Each attribute and its cells. A pair stands where its NAME_lo does."""
    found = find_pairs(field for field in fields if pairs and field.name not in as_names)
    stems = {field: name for name, pair in found.items() for field in pair}
    for field in fields:
        if field.name in as_names:
            yield read_nominal(sheet, field, on_request=True)
        elif field not in stems:
            yield read_attribute(sheet, field)
        elif field is found[name := stems[field]][0]:
            yield Attribute(name, "uncertain"), join_pair(sheet, name, found[name])


def _refuse_unlikely_class(sheet: Sheet, field: Field, pairs: bool) -> None:
    """The last column is the class only by default, so it has to look like one."""
    if isinstance(field.declared, tuple):
        return
    known = sheet.blanked(field)
    cells, rows = known.distinct, len(field.cells)
    if pairs and any(field in pair for pair in find_pairs(sheet.fields).values()):
        what = "is one end of an interval"
    elif len(cells) > MANY and all(map(is_quantity, cells)):
        what = f"holds {len(cells):,} different numbers"
    elif len(cells) > MANY and len(cells) == rows:
        what = "differs in every row"
    elif 2 * (gaps := known.cells.count(None)) > rows:
        what = f"has no value in {gaps:,} of {counted(rows, 'row')}"
    else:
        return
    complaint = f"the last column, {quoted(field.name)}, {what}; name the class with --target"
    raise InvalidData(sheet.about(complaint))


def _note_row_names(sheet: Sheet, attributes: Iterable[Attribute]) -> None:
    for name, _, values in attributes:
        if len(values) > max(MANY, 0.9 * len(sheet.lines)):
            sheet.notes.append(f"{quoted(name)} differs in nearly every row (--ignore it?)")
