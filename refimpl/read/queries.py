"""A sheet read against a model's attributes: rows to predict, or a table to test on.

Here the model says what each column is, so nothing is guessed from how the cells look.
"""

import os
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Unpack

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, InvalidRequest, counted, did_you_mean, quoted, some
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Schema, Spelling, Value
from refimpl.core.table import Table
from refimpl.read import read_file
from refimpl.read.columns import take_ids
from refimpl.read.quantities import Read, find_pairs, read_pair, read_quantities
from refimpl.read.records import as_cells, by_name, make_field, read_records
from refimpl.read.sheet import Field, Options, Sheet, fold, match
from refimpl.read.tables import assemble, labelled_rows, named


class Queries(NamedTuple):
    """Rows for `Model.predict_values`, and their names if the source has a column of ids."""

    values: list[tuple[Value, ...]]
    ids: list[str] | None


def read_queries(source: Any, schema: Any, **options: Unpack[Options]) -> Queries:
    """Read rows to predict, from a file or from rows as `make_table` takes them.

    Columns are matched to `model.schema` by name. Give the model itself as `schema`, and only the
    columns that it uses are needed. Give each of `.values` to `predict_values`.
    """
    model, schema = schema, getattr(schema, "schema", schema)
    if not isinstance(schema, Schema):
        raise InvalidRequest(f"expected a model or its schema, not {quoted(model)}")
    with Sheet(options, schema) as sheet:
        if isinstance(source, (str, os.PathLike)):
            read_file(sheet, source)
        else:
            read_records(sheet, source)
        return to_queries(sheet, schema, getattr(model, "used", schema.names))


def read_query(model: Any, query: Any) -> tuple[Value, ...]:
    """One query, by name or in column order, as a sheet of one row."""
    schema: Schema = model.schema
    cells = by_name(query)
    unnamed = hasattr(query, "iloc") and list(cells or ()) == list(map(str, range(len(query))))
    if cells is None or (unnamed and not cells.keys() >= set(schema.names)):  # pandas' 0, 1, 2, …
        row = as_cells(query, "the query", "; `read_queries` takes several rows")
        if len(row) != len(schema.names):
            raise InvalidData(f"expected {len(schema.names)} values, but found {len(row)}")
        cells = dict(zip(schema.names, row, strict=True))
    if all(_is_plain(schema, name, cell) for name, cell in cells.items()):
        return schema.read_query([cells.get(name) for name in schema.names])
    with Sheet({}, schema) as sheet:
        sheet.lone, sheet.lines = True, [0]
        sheet.fields = [make_field(sheet, name, [cell]) for name, cell in cells.items()]
        return to_queries(sheet, schema, model.used).values[0]


def _is_plain(schema: Schema, name: str, cell: object) -> bool:
    """Whether the cell can mean only itself, so that no sheet is needed to read it."""
    if name not in schema.names or cell is None:
        return name == schema.target or name in schema.names
    position, spelling = schema.names.index(name), schema.spellings.get(name)
    if spelling and (spelling.missing or spelling.unit == "%"):
        return False
    if schema.attributes[position].kind == "nominal":
        return type(cell) is str and cell in schema.positions[position]
    return type(cell) in (int, float)


def to_queries(sheet: Sheet, schema: Schema, needed: Collection[str]) -> Queries:
    """Every row of the sheet. An attribute that is not `needed` may have no column."""
    _match_columns(sheet, schema)
    columns, blank = _columns(sheet, schema, needed), [None] * len(sheet.lines)
    values = [column.field.rows if column else blank for column in columns]
    return Queries([row[1:] for row in zip(blank, *values, strict=True)], sheet.ids)


def to_test_table(sheet: Sheet, schema: Schema) -> Table:
    """The rows that have a class. Classes that the schema lacks come after its own."""
    _match_columns(sheet, schema)
    if all(field.name != schema.target for field in sheet.fields):
        raise InvalidData(f"there is no column {quoted(schema.target)}; a test needs the class")
    spelling = schema.spellings.get(schema.target, Spelling())
    labels, numbers = labelled_rows(sheet, schema.target, schema.classes, spelling.missing)
    labels, new = _respelled(labels, schema.classes, spelling)
    if len(new) == len(set(labels.texts)):
        hint = did_you_mean(first := labels.texts[0], schema.classes)
        raise labels.refusal(first, f"is no training class, nor is any other{hint}")
    if new:
        sheet.notes.append(f"no training row has the class {some(list(map(quoted, new)))}")
    classes = Attribute(schema.target, "nominal", (*schema.classes, *new))
    columns = filter(None, _columns(sheet, schema, schema.names, widen=True))
    return assemble([*columns, Read(classes, labels.read(classes.reader()), spelling)], numbers)


def _match_columns(sheet: Sheet, schema: Schema) -> None:
    """Give the columns the schema's spelling of their names, and take out the rows' names.

    With no header, columns are as in the training file, or the attributes and maybe a class.
    """
    wanted, present = [*schema.names, schema.target], {field.name for field in sheet.fields}
    extra = len(sheet.fields) - len(schema.names)
    if sheet.options["header"] is False and not (extra and present >= set(schema.names)):
        last = sheet.fields[-1].names(schema.classes).texts if extra == 1 else []
        if extra not in (0, 1) or (last and {*last, *map(whole, last)}.isdisjoint(schema.classes)):
            order = f"the columns must be {some(schema.names, 12)}, in that order"
            found = f"and then at most the class; found {counted(len(sheet.fields), 'column')}"
            raise InvalidData(f"with {option('header', False)} {order}, {found}")
        for field, name in zip(sheet.fields, wanted, strict=False):
            field.name = name
    absent = set(wanted) - present
    for field in (field for field in sheet.fields if field.name not in wanted):
        field.name = match(field.name, absent) or field.name
        absent.discard(field.name)
    named(sheet, "fractions")
    take_ids(sheet, in_use=wanted)


def _columns(
    sheet: Sheet, schema: Schema, needed: Collection[str], widen: bool = False
) -> list[Read | None]:
    """Each attribute's column. With `widen`, intervals make a numeric attribute uncertain.

    A lone query may leave anything out, unless it has a spare name, which may be a misspelling.
    """
    spare, pairs = {field.name: field for field in sheet.fields}, find_pairs(sheet.fields)
    columns: dict[str, Read | None] = dict.fromkeys(schema.names)
    spare.pop(schema.target, None)
    for attribute in schema.attributes:
        (name, kind, _), trained = attribute, schema.spellings.get(attribute.name)
        if sheet.lone or not trained:  # typed in, or nothing says otherwise
            sheet.options["fractions"].append(name)
        fixed = None if widen and kind == "numeric" else kind
        if name in spare and kind == "nominal":
            columns[name] = _nominal(spare.pop(name), attribute, trained or Spelling())
        elif name in spare:
            columns[name] = read_quantities(spare.pop(name), fixed, trained)
        elif fixed in ("uncertain", None) and (stem := match(name, pairs)):
            columns[name] = read_pair(name, [spare.pop(f.name, f) for f in pairs[stem]], trained)
    absent = [name for name, column in columns.items() if not column]
    for name in [name for name in absent if name in needed or len(absent) == len(columns)]:
        if not sheet.lone:
            hint = did_you_mean(name, spare)
            other = f", or give {option('header', False)}" * (len(absent) == len(columns))
            advice = hint if hint.endswith("?") else f"; add it, with ? where it is unknown{other}"
            raise InvalidData(f"there is no column {quoted(name)}{advice}")
        for stray in spare:
            raise InvalidData(f"unknown attribute {quoted(stray)}{did_you_mean(stray, absent)}")
    return list(columns.values())


def _nominal(field: Field, attribute: Attribute, trained: Spelling) -> Read:
    """A value that the model has never seen counts as missing."""
    names, unseen = _respelled(field, attribute.values, trained)
    if unseen:
        hint = did_you_mean(unseen[0], attribute.values) if field.sheet.lone else ""
        what = f"took unseen values of {quoted(field.name)} as missing"
        field.sheet.notes.append(f"{what}: {some(list(map(quoted, unseen)))}{hint}")
    positions = {text: position for position, text in enumerate(attribute.values)}
    known = {key: positions[text] for key, text in names.cells.items() if text in positions}
    return Read(attribute, field.having(known), trained)


def _respelled(field: Field, known: Sequence[str], trained: Spelling) -> tuple[Field, list[str]]:
    """The names, and those that are new. `TRUE` is the known `true`, and `1.0` the known `1`."""
    names, alike = field.names(known, trained.missing), dict[str, list[str]]()
    for name in known if set(names.texts).difference(known) else ():
        alike.setdefault(whole(fold(name)), []).append(name)
    names = names.read(lambda t: same[0] if len(same := alike.get(whole(fold(t)), [])) == 1 else t)
    return names, sorted(set(names.texts).difference(known))
