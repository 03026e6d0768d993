"""A sheet read against a model's attributes: rows to predict, or a table to test on.

Here the model says what each column is, so nothing is guessed from how the cells look.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, RefimplError, did_you_mean, quoted
from refimpl.core.schema import Attribute, Schema, Value
from refimpl.core.table import Table
from refimpl.read.header import take_ids
from refimpl.read.kinds import quantity
from refimpl.read.pairs import find_pairs, join_pair
from refimpl.read.sheet import Field, Sheet, counted, fold, match, some
from refimpl.read.spellings import plain_numbers
from refimpl.read.tables import assemble, labelled_rows


class Queries(NamedTuple):
    """Rows for `Model.predict_values`, and their names if the source has an `id` column."""

    values: list[tuple[Value, ...]]
    ids: list[str] | None


def to_queries(sheet: Sheet, schema: Schema) -> Queries:
    """Every row of the sheet. Columns that the schema does not have are left aside."""
    fields, columns = _match_columns(sheet, schema), []
    for position, attribute in enumerate(schema.attributes):
        field = _column(sheet, schema, attribute, fields)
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
    if schema.target not in _match_columns(sheet, schema):
        raise _absent(sheet, schema, schema.target, "a test file needs the class")
    labels, drop = labelled_rows(sheet, schema.target, keep=schema.classes)
    labels = _respelled(sheet, labels, schema.classes)
    if new := sorted(set(labels.distinct) - set(schema.classes)):
        if len(new) == len(labels.distinct):
            complaint = f"no class here is a training class{did_you_mean(new[0], schema.classes)}"
            raise sheet.refusal(labels, new[0], complaint)
        sheet.notes.append(f"no training row has the class {some(list(map(quoted, new)))}")
    fields, columns = {field.name: field for field in sheet.fields}, []
    for attribute in schema.attributes:
        field = _column(sheet, schema, attribute, fields)
        columns.append(quantity(field) if attribute.kind == "numeric" else (attribute, field))
    classes = Attribute(schema.target, "nominal", (*schema.classes, *new))
    return assemble(sheet, [*columns, (classes, labels)], drop)


def _match_columns(sheet: Sheet, schema: Schema) -> dict[str, Field]:
    """Give the columns the schema's spelling of their names, and return them by those."""
    if sheet.dialect.get("header") is False:
        _name_by_position(sheet, schema)
    wanted, present = {*schema.names, schema.target}, {field.name for field in sheet.fields}
    respell = _respeller(wanted - present)
    for field in sheet.fields:
        if field.name not in wanted and (name := respell(field.name)) not in present:
            field.name = name
            present.add(name)
    take_ids(sheet, in_use=wanted)
    return {field.name: field for field in sheet.fields}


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


def _column(sheet: Sheet, schema: Schema, attribute: Attribute, fields: dict[str, Field]) -> Field:
    """An attribute's cells in the schema's spelling. An unseen nominal value counts as missing."""
    name, kind, values = attribute
    if (field := fields.get(name)) is None:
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
    return sheet.blanked(field, keep=values).recoded(_respeller(values))


def _respeller(known: Collection[str]) -> Callable[[str], str]:
    """`TRUE` is the known `true`, and `1.0` the known `1`, if it can be no other."""
    alike: dict[str, list[str]] = {}
    for name in known:
        alike.setdefault(whole(fold(name)), []).append(name)

    def respell(text: str) -> str:
        candidates = alike.get(whole(fold(text)), [])
        return candidates[0] if len(candidates) == 1 else text

    return respell


def _absent(sheet: Sheet, schema: Schema, name: str, advice: str) -> InvalidData:
    from difflib import get_close_matches

    spare = [f.name for f in sheet.fields if f.name not in (*schema.names, schema.target)]
    if close := get_close_matches(name, spare, n=1):
        advice = f"did you mean {quoted(close[0])} to be that? Rename it"
    elif len(spare) == len(sheet.fields):
        advice = f"found {some(list(map(quoted, spare)))} (give --no-header if those are values)"
    return InvalidData(sheet.about(f"there is no column {quoted(name)}; {advice}"))
