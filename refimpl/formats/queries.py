"""A sheet read against a model's attributes: rows to predict, or a table to test on.

Here the model says what each column is, so nothing is guessed from how the cells look.
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.core.errors import InvalidData, RefimplError, did_you_mean, quoted
from refimpl.core.schema import Attribute, Schema, Value
from refimpl.core.table import Table
from refimpl.formats.header import take_ids
from refimpl.formats.kinds import quantity, whole
from refimpl.formats.pairs import find_pairs, join_pair
from refimpl.formats.sheet import Field, Sheet, counted, fold, match, some
from refimpl.formats.spellings import plain_numbers
from refimpl.formats.tables import assemble, labelled_rows


class Queries(NamedTuple):
    """Rows for `Model.predict_values`, and their names if the source has an `id` column."""

    values: list[tuple[Value, ...]]
    ids: list[str] | None


def to_queries(sheet: Sheet, schema: Schema) -> Queries:
    """Every row of the sheet. Columns that the schema does not have are left aside."""
    _match_columns(sheet, schema)
    columns = []
    for position, attribute in enumerate(schema.attributes):
        field = _column(sheet, schema, attribute)
        read: dict[str | None, Value] = {None: None}
        for cell in field.distinct:
            try:
                read[cell] = schema.read_value(position, cell)
            except RefimplError as error:
                cause = str(error).removeprefix(f"attribute {quoted(attribute.name)}: ")
                raise type(error)(str(sheet.refusal(field, cell, cause))) from None
        columns.append(map(read.__getitem__, field.cells))
    values: list[tuple[Value, ...]]
    values = list(zip(*columns, strict=True)) if columns else [()] * len(sheet.lines)
    return Queries(values, sheet.row_names())


def to_test_table(sheet: Sheet, schema: Schema) -> Table:
    """The rows that have a class. Classes that the schema lacks come after its own."""
    _match_columns(sheet, schema)
    if schema.target not in (field.name for field in sheet.fields):
        raise _absent(sheet, schema, schema.target, "a test file needs the class")
    labels, drop = labelled_rows(sheet, schema.target, keep=schema.classes)
    labels = _respelled(sheet, labels, schema.classes)
    if new := sorted(set(labels.distinct) - set(schema.classes)):
        if len(new) == len(labels.distinct):
            complaint = f"no class here is a training class{did_you_mean(new[0], schema.classes)}"
            raise sheet.refusal(labels, new[0], complaint)
        sheet.notes.append(f"no training row has the class {some(list(map(quoted, new)))}")
    columns = []
    for attribute in schema.attributes:
        field = _column(sheet, schema, attribute)
        columns.append(quantity(field) if attribute.kind == "numeric" else (attribute, field))
    classes = Attribute(schema.target, "nominal", (*schema.classes, *new))
    return assemble(sheet, [*columns, (classes, labels)], drop)


def _match_columns(sheet: Sheet, schema: Schema) -> None:
    """Give the columns the schema's spelling of their names."""
    wanted, present = [*schema.names, schema.target], {field.name for field in sheet.fields}
    if sheet.dialect.get("header") is False:
        _name_by_position(sheet, schema)
    free = [name for name in wanted if name not in present]
    for field in sheet.fields:
        if field.name not in wanted and (name := match(field.name, free)):
            field.name = name
            free.remove(name)
    take_ids(sheet, in_use=wanted)


def _name_by_position(sheet: Sheet, schema: Schema) -> None:
    """With no header, columns are as in the training file, or the attributes and maybe a class."""
    extra = len(sheet.fields) - len(schema.names)
    if extra and set(schema.names) <= {field.name for field in sheet.fields}:
        return
    last = sheet.blanked(sheet.fields[-1], schema.classes).distinct if extra == 1 else []
    if extra not in (0, 1) or (last and set(map(whole, last)).isdisjoint(schema.classes)):
        raise InvalidData(
            sheet.about(
                f"with --no-header the columns must be {some(schema.names, 12)}, in that order, "
                f"and then at most the class; found {counted(len(sheet.fields), 'column')}"
            )
        )
    for field, name in zip(sheet.fields, [*schema.names, schema.target], strict=False):
        field.name = name


def _column(sheet: Sheet, schema: Schema, attribute: Attribute) -> Field:
    """An attribute's cells in the schema's spelling. An unseen nominal value counts as missing."""
    name, kind, values = attribute
    field = next((field for field in sheet.fields if field.name == name), None)
    if field is None:
        pairs = find_pairs(sheet.fields)
        if kind != "nominal" and (stem := match(name, pairs)):
            return join_pair(sheet, name, pairs[stem])
        raise _absent(sheet, schema, name, "add it, with ? where its value is not known")
    if kind != "nominal":
        return plain_numbers(sheet, sheet.blanked(field))
    field, declared = _respelled(sheet, field, values), set(values)
    if unseen := [quoted(cell) for cell in field.distinct if cell not in declared]:
        sheet.notes.append(f"took unseen values of {quoted(name)} as missing: {some(unseen)}")
    return field.recoded(lambda cell: cell if cell in declared else None)


def _respelled(sheet: Sheet, field: Field, values: Sequence[str]) -> Field:
    """`TRUE` is the declared `true`, and `1.0` the declared `1`, if it can be no other."""
    declared, alike = set(values), dict[str, list[str]]()
    for value in values:
        alike.setdefault(whole(fold(value)), []).append(value)

    def respell(cell: str) -> str:
        candidates = [] if cell in declared else alike.get(whole(fold(cell)), [])
        return candidates[0] if len(candidates) == 1 else cell

    return sheet.blanked(field, keep=declared).recoded(respell)


def _absent(sheet: Sheet, schema: Schema, name: str, advice: str) -> InvalidData:
    from difflib import get_close_matches

    spare = [f.name for f in sheet.fields if f.name not in (*schema.names, schema.target)]
    if close := get_close_matches(name, spare, n=1):
        advice = f"did you mean {quoted(close[0])} to be that? Rename it"
    elif len(spare) == len(sheet.fields):
        advice = f"found {some(list(map(quoted, spare)))} (give --no-header if those are values)"
    return InvalidData(sheet.about(f"there is no column {quoted(name)}; {advice}"))
