"""Files and Python objects in, in one pass. The readers are imported only when they are needed.

Cells: `delimited`, `arff` and `records` each make a `sheet` of named columns.
Columns: `kinds` and `quantities` read each distinct cell of a column once.
Tables: `tables` makes one to learn from; `queries` reads rows against a model.
"""

from refimpl.core.schema import Value
from refimpl.core.table import Table


def as_table(data: object, like: Table | None = None) -> Table:
    """A table as it is, or the one that `make_table` makes of a frame, of records and so on."""
    if isinstance(data, Table):
        return data
    from refimpl.read.reading import make_table

    return make_table(data, like=like)


def read_query(model: object, query: object) -> tuple[Value, ...]:
    """One query's values in column order, read as a row of a file would be."""
    from refimpl.read import queries

    return queries.read_query(model, query)
