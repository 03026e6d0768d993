"""A sheet read against a model's attributes: rows to predict, or a table to test on.

Here the model says what each column is, so nothing is guessed from how the cells look.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Schema, Spelling, Value
from refimpl.core.table import Table
from refimpl.read.header import take_ids
from refimpl.read.quantities import Read, find_pairs, read_pair, read_quantities
from refimpl.read.records import as_cells, by_name, make_field
from refimpl.read.sheet import Sheet, counted, fold, match, some
from refimpl.read.tables import assemble, labelled_rows, named


class Queries(NamedTuple):
    """Rows for `Model.predict_values`, and their names if the source has a column of ids."""

    values: list[tuple[Value, ...]]
    ids: list[str] | None


def to_queries(sheet: Sheet, schema: Schema, needed: Collection[str]) -> Queries:
    """Every row of the sheet. An attribute that is not `needed` may have no column."""
    _match_columns(sheet, schema)
    columns, rows = [_column(sheet, schema, a) for a in schema.attributes], len(sheet.lines)
    for name, column in zip(schema.names, columns, strict=True):
        if column is None and (name in needed or not any(columns)):
            raise _absent(sheet, schema, name, "add it, with ? where its value is not known")
    values = [map(c.field.cells.get, c.field.keys) if c else [None] * rows for c in columns]
    return Queries(list(zip(*values, strict=True)) if values else [()] * rows, sheet.row_names())


def to_test_table(sheet: Sheet, schema: Schema) -> Table:
    """The rows that have a class. Classes that the schema lacks come after its own."""
    _match_columns(sheet, schema)
    if all(field.name != schema.target for field in sheet.fields):
        raise _absent(sheet, schema, schema.target, "a test file needs the class")
    total, spelling = len(sheet.lines), schema.spellings.get(schema.target, Spelling())
    labels, numbers = labelled_rows(sheet, schema.target, schema.classes, spelling.missing)
    labels = sheet.read(sheet.names(labels, schema.classes), _respeller(schema.classes))
    if new := sorted(set(labels.texts) - set(schema.classes)):
        if len(new) == len(set(labels.texts)):
            hint = did_you_mean(first := labels.texts[0], schema.classes)
            raise sheet.refusal(labels, first, f"is no training class, nor is any other{hint}")
        sheet.notes.append(f"no training row has the class {some(list(map(quoted, new)))}")
    columns = []
    for attribute in schema.attributes:
        if not (column := _column(sheet, schema, attribute, widen=True)):
            raise _absent(sheet, schema, attribute.name, "add it, with ? where it is not known")
        columns.append(column)
    classes = Attribute(schema.target, "nominal", (*schema.classes, *new))
    columns.append(Read(classes, sheet.read(labels, classes.values.index), spelling))
    return assemble(sheet, columns, numbers, total)


def read_query(model: Any, query: Any) -> tuple[Value, ...]:
    """One query, as a sheet of one row. An attribute that is left out is missing."""
    schema: Schema = model.schema
    cells = _by_name(schema, query)
    if all(_is_plain(schema, name, cell) for name, cell in cells.items()):
        return schema.read_query([cells.get(name) for name in schema.names])
    sheet = Sheet(None, (), {})
    sheet.fields = [make_field(name, [cell]) for name, cell in cells.items()]
    _match_columns(sheet, schema)
    sheet.dialect["fractions"] = [field.name for field in sheet.fields]  # typed, 5/14 is meant so
    columns = [_column(sheet, schema, attribute) for attribute in schema.attributes]
    absent = [name for name, column in zip(schema.names, columns, strict=True) if column is None]
    for name in _spare(sheet, schema):
        if not used_by(model).isdisjoint(absent):  # the name may be a misspelling
            raise InvalidData(f"unknown attribute {quoted(name)}{did_you_mean(name, absent)}")
    sheet.warn()
    return tuple(c and c.field.cells.get(c.field.keys[0]) for c in columns)


def _by_name(schema: Schema, query: Any) -> dict[str, Any]:
    if (cells := by_name(query)) is not None:
        unnamed = hasattr(query, "iloc") and list(cells) == list(map(str, range(len(cells))))
        if not unnamed or cells.keys() >= set(schema.names):
            return dict(cells)
    row = as_cells(query, "a query is one row (`read_queries` takes several)")
    if len(row) != len(schema.names):
        raise InvalidData(f"expected {len(schema.names)} values, but found {len(row)}")
    return dict(zip(schema.names, row, strict=True))


def _is_plain(schema: Schema, name: str, cell: object) -> bool:
    """Whether the cell can mean only itself, so that no sheet is needed to read it."""
    if name not in schema.names:
        return name == schema.target
    position, spelling = schema.names.index(name), schema.spellings.get(name)
    if cell is None or (spelling and (spelling.missing or spelling.unit == "%")):
        return cell is None
    if schema.attributes[position].kind == "nominal":
        return type(cell) is str and cell in schema.positions[position]
    return type(cell) in (int, float)


def used_by(model: Any) -> set[str]:
    """The attributes that a prediction may look at: those of the splits, and any selected ones."""
    splits = {model.schema.names[n.split.attribute] for n in model.tree.walk() if n.split}
    return splits.union(getattr(model, "selected", ()))


def _match_columns(sheet: Sheet, schema: Schema) -> None:
    """Give the columns the schema's spelling of their names, and take out the rows' names."""
    if sheet.dialect.get("header") is False:
        _name_by_position(sheet, schema)
    wanted, present = {*schema.names, schema.target}, {field.name for field in sheet.fields}
    for field in sheet.fields:
        if field.name not in wanted and (name := match(field.name, wanted - present)):
            field.name = name
            present.add(name)
    sheet.dialect["fractions"] = named(sheet, sheet.listed("fractions"), "fractions")
    take_ids(sheet, in_use=wanted, training=False)


def _name_by_position(sheet: Sheet, schema: Schema) -> None:
    """With no header, columns are as in the training file, or the attributes and maybe a class."""
    extra = len(sheet.fields) - len(schema.names)
    if extra and set(schema.names) <= {field.name for field in sheet.fields}:
        return
    last = sheet.names(sheet.fields[-1], schema.classes).texts if extra == 1 else []
    if extra not in (0, 1) or (last and {*last, *map(whole, last)}.isdisjoint(schema.classes)):
        order = f"the columns must be {some(schema.names, 12)}, in that order"
        found = f"and then at most the class; found {counted(len(sheet.fields), 'column')}"
        raise sheet.fault(f"with {option('header', False)} {order}, {found}")
    for field, name in zip(sheet.fields, [*schema.names, schema.target], strict=False):
        field.name = name


def _column(sheet: Sheet, schema: Schema, attribute: Attribute, widen: bool = False) -> Read | None:
    """An attribute's column, if the sheet has it. An unseen nominal value counts as missing.

    With `widen`, intervals make a numeric attribute uncertain, where they would be refused.
    """
    (name, kind, values), trained = attribute, schema.spellings.get(attribute.name)
    if (field := next((f for f in sheet.fields if f.name == name), None)) is None:
        pairs = find_pairs(sheet.fields)
        stem = match(name, pairs) if kind == "uncertain" or (widen and not values) else None
        return read_pair(sheet, name, pairs[stem], trained) if stem else None
    if kind != "nominal":
        if not trained:  # nothing is known of how the training table was written
            sheet.dialect["fractions"] = [name]
        return read_quantities(sheet, field, None if widen and kind == "numeric" else kind, trained)
    names = sheet.names(field, values, trained.missing if trained else ())
    positions = schema.positions[schema.names.index(name)]
    if not positions.keys() >= set(names.texts):
        names = sheet.read(names, _respeller(values))
    if unseen := [quoted(text) for text in dict.fromkeys(names.texts) if text not in positions]:
        hint = "" if sheet.lines else did_you_mean(names.texts[0], values)
        sheet.notes.append(f"took unseen values of {quoted(name)} as missing: {some(unseen)}{hint}")
    known = {key: positions[text] for key, text in names.cells.items() if text in positions}
    return Read(attribute, field.having(known), trained or Spelling())


def _respeller(known: Sequence[str]) -> Callable[[str], str]:
    """`TRUE` is the known `true`, and `1.0` the known `1`, if it can be no other."""
    alike: dict[str, list[str]] = {}
    for name in known:
        alike.setdefault(whole(fold(name)), []).append(name)
    return lambda text: found[0] if len(found := alike.get(whole(fold(text)), [])) == 1 else text


def _spare(sheet: Sheet, schema: Schema) -> list[str]:
    """The names of the columns that the schema has no use for."""
    pairs = find_pairs(sheet.fields)
    uncertain = [name for name, kind, _ in schema.attributes if kind == "uncertain"]
    ends = [field.name for name in uncertain for field in pairs.get(name, ())]
    return [f.name for f in sheet.fields if f.name not in (*schema.names, schema.target, *ends)]


def _absent(sheet: Sheet, schema: Schema, name: str, advice: str) -> InvalidData:
    from difflib import get_close_matches

    spare = _spare(sheet, schema)
    if close := get_close_matches(name, spare, n=1):
        advice = f"did you mean {quoted(close[0])} to be that? Rename it"
    elif len(spare) == len(sheet.fields):
        found = some(list(map(quoted, spare)))
        advice = f"found {found} (give {option('header', False)} if those are values)"
    return sheet.fault(f"there is no column {quoted(name)}; {advice}")
