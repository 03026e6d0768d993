"""Tables, queries and parameters, from files or from Python. docs/reference/files.md has the rules.

Each option is the command line's flag of the same name. What the command would note is a warning.
"""

import os
import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Unpack, cast

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.core.schema import Schema
from refimpl.core.table import Table
from refimpl.read.sheet import Dialect, Names, Sheet, as_list
from refimpl.read.sources import Source, source_name, table_text
from refimpl.read.tables import to_table

if TYPE_CHECKING:
    from refimpl.read.queries import Queries

_RULES = [
    ("delimiter", str, '[^"\r\n\0]', "one character or `tab`"),
    ("decimal", str, "[.,]", "a point or a comma"),
    ("header", bool, "True|False", "True, False or None"),
]


def read_table(
    source: Source,
    target: str | None = None,
    *,
    ignore: Names = (),
    nominal: Names = (),
    pairs: bool = True,
    like: Table | None = None,
    **dialect: Unpack[Dialect],
) -> Table:
    """Read a CSV, TSV or ARFF file, a bundled set by name, or standard input as "-".

    The class is `target`, or else the last column. `ignore` leaves columns out, `nominal` makes
    them nominal, and `pairs=False` keeps NAME_lo and NAME_hi apart. For a test file, give the
    training table as `like` instead: the columns are then read as that table's were.
    """
    sheet = read_sheet(source, dialect, named=like is not None)
    return _table(sheet, target, ignore, nominal, pairs, like)


def make_table(
    rows: Any,
    target: str | None = None,
    *,
    names: Sequence[str] | None = None,
    ignore: Names = (),
    nominal: Names = (),
    pairs: bool = True,
    like: Table | None = None,
    **dialect: Unpack[Dialect],
) -> Table:
    """Make a table of dicts, of lists, of a dict of columns, or of a pandas or polars frame.

    Lists start with the header, unless `names` is given. The float 0.1 is 1/10, None and NaN are
    missing, and `(lo, hi)` is an interval. The other arguments are those of `read_table`.
    """
    from refimpl.read.records import read_records

    sheet = read_records(rows, names, checked(dialect))
    return _table(sheet, target, ignore, nominal, pairs, like)


def read_queries(source: Any, schema: Any, **dialect: Unpack[Dialect]) -> "Queries":
    """Read rows to predict, from a file or from rows as `make_table` takes them.

    Columns are matched to `model.schema` by name. Give the model itself as `schema`, and only the
    columns that it uses are needed. Give each of `.values` to `predict_values`.
    """
    from refimpl.read.queries import to_queries, used_by
    from refimpl.read.records import read_records

    model, schema = schema, getattr(schema, "schema", schema)
    if not isinstance(schema, Schema):
        raise InvalidRequest(f"expected a model or its schema, not {quoted(model)}")
    if isinstance(source, (str, os.PathLike)):
        sheet = read_sheet(source, dialect, named=True, wanted=schema.names)
    else:
        sheet = read_records(source, None, checked(dialect))
    queries = to_queries(sheet, schema, used_by(model) if hasattr(model, "tree") else schema.names)
    sheet.warn()
    return queries


def read_params(path: Source) -> dict[str, Any]:
    """Read a TOML file of parameters, for `fit(table, **params)`."""
    from refimpl.read.params import read_toml

    return read_toml(path)


def read_sheet(
    source: Source, dialect: Dialect, named: bool = False, wanted: Collection[str] = ()
) -> Sheet:
    """A file's columns. It is ARFF if, past any comments, it starts as ARFF does.

    If the columns will be looked up by name (`named`), the header need not look like one.
    `wanted` are those names, in a file of queries.
    """
    dialect = checked(dialect)
    if named and dialect.get("header") is None:
        dialect["header"] = True
    text = table_text(source, dialect.get("encoding", "utf-8"))
    if re.match(r"(?:\s|%.*)*+@(?i:relation|attribute)\s", text):
        from refimpl.read.arff import read_arff

        return read_arff(text, source_name(source), dialect)
    from refimpl.read.delimited import read_delimited

    return read_delimited(text, source_name(source), dialect, wanted)


def _table(
    sheet: Sheet, target: str | None, ignore: Names, nominal: Names, pairs: bool, like: Table | None
) -> Table:
    if like is None:
        table = to_table(sheet, target, ignore, nominal, pairs)
    elif isinstance(like, Table):
        from refimpl.read.queries import to_test_table

        table = to_test_table(sheet, like.schema)
    else:
        raise InvalidRequest(f"like= takes the training table, not {quoted(like)}")
    sheet.warn()
    return table


def checked(given: Any) -> Dialect:
    """A copy of the options, once they are known to be possible."""
    for name in given.keys() - Dialect.__annotations__:
        known = [*Dialect.__annotations__, "target", "ignore", "nominal", "pairs", "like"]
        raise InvalidRequest(f"unknown option {quoted(name)}{did_you_mean(name, known)}")
    lists = ("missing", "not_missing", "fractions")
    dialect: Any = given | {name: as_list(given.get(name)) for name in lists}
    if str(given.get("delimiter")) in ("tab", "\\t"):
        dialect["delimiter"] = "\t"
    for name, kind, allowed, words in _RULES:
        value = dialect.get(name)
        if not (value is None or (isinstance(value, kind) and re.fullmatch(allowed, str(value)))):
            raise InvalidRequest(f"{option(name).rstrip('=')} must be {words}, not {quoted(value)}")
    return cast(Dialect, dialect)
