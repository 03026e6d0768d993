"""One query from Python or from `--query`, read as a sheet of one row."""

from typing import Any

from refimpl.core.errors import InvalidData, did_you_mean, quoted
from refimpl.core.schema import Schema, Value
from refimpl.read.quantities import find_pairs
from refimpl.read.queries import match_columns, read_column, used_by
from refimpl.read.records import as_cells, by_name, make_field
from refimpl.read.sheet import Sheet


def read_query(model: Any, query: Any) -> tuple[Value, ...]:
    """The query's values in column order. What is left out, or was never seen, is missing."""
    schema: Schema = model.schema
    cells = _by_name(schema, query)
    if all(_is_plain(schema, name, cell) for name, cell in cells.items()):
        return schema.read_query([cells.get(name) for name in schema.names])
    sheet = Sheet(None, (), {})
    sheet.fields = [make_field(name, [cell]) for name, cell in cells.items()]
    match_columns(sheet, schema)
    sheet.dialect["fractions"] = [field.name for field in sheet.fields]  # typed, 5/14 is meant so
    columns = [read_column(sheet, schema, attribute) for attribute in schema.attributes]
    absent = [name for name, column in zip(schema.names, columns, strict=True) if column is None]
    paired = [end for c in columns if c for end in find_pairs(sheet.fields).get(c.field.name, ())]
    for field in sheet.fields:
        stray = field.name not in (*schema.names, schema.target) and field not in paired
        if stray and not used_by(model).isdisjoint(absent):  # it may be a misspelling
            hint = did_you_mean(field.name, absent)
            raise InvalidData(f"unknown attribute {quoted(field.name)}{hint}")
    sheet.warn()
    return tuple(c and c.field.cells.get(c.field.keys[0]) for c in columns)


def _by_name(schema: Schema, query: Any) -> dict[str, Any]:
    cells: dict[str, Any] | None = by_name(query)
    if cells is not None:
        unnamed = hasattr(query, "iloc") and list(cells) == list(map(str, range(len(cells))))
        if not unnamed or cells.keys() >= set(schema.names):
            return cells
    row = as_cells(query, "a query is one row (`read_queries` takes several)")
    if len(row) != len(schema.names):
        raise InvalidData(f"expected {len(schema.names)} values, but found {len(row)}")
    return dict(zip(schema.names, row, strict=True))


def _is_plain(schema: Schema, name: str, cell: object) -> bool:
    """Whether the cell can mean only itself, so that no sheet is needed to read it."""
    if name not in schema.names:
        return name == schema.target
    values, spelling = schema.positions[schema.names.index(name)], schema.spellings.get(name)
    if cell is None or (spelling and (spelling.missing or spelling.unit == "%")):
        return cell is None
    numeric = schema.attributes[schema.names.index(name)].kind != "nominal"
    return type(cell) in (int, float) if numeric else type(cell) is str and cell in values
