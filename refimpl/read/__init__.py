"""Files and Python objects in, in one pass. docs/reference/files.md has the rules.

Cells: `delimited`, `arff` and `records` each fill a `sheet` with named columns.
Columns: `columns` and `quantities` read each distinct cell of a column once.
Tables: `tables` makes one to learn from; `queries` reads rows against a model.

A reader that a clean CSV file does not need is imported only when it is called for.
"""

import re
from decimal import Decimal, InvalidOperation
from typing import Any, Unpack
lazy import tomllib

from refimpl.core.errors import InvalidParameter
from refimpl.core.options import option
from refimpl.core.table import Table
from refimpl.read.delimited import read_delimited
from refimpl.read.files import Source, decode, read_bytes, table_text
from refimpl.read.sheet import Names, Options, Sheet
from refimpl.read.tables import to_table
lazy from refimpl.read.arff import read_arff
lazy from refimpl.read.records import read_records

_ADVICE = 'write name = value, as in 0.5, true, "word" or "5%"; quote a name that is not ASCII'


def read_table(source: Source, target: str | None = None, **options: Unpack[Options]) -> Table:
    """Read a CSV, TSV or ARFF file, a bundled set by name, or standard input as "-".

    The class is `target`, or else the last column. `ignore` leaves columns out, `nominal` makes
    them nominal, and `pairs=False` keeps NAME_lo and NAME_hi apart. For a test file, give the
    training table as `like` instead: the columns are then read as that table's were.
    """
    with Sheet(options) as sheet:
        read_file(sheet, source)
        return to_table(sheet, target)


def make_table(
    rows: Any, target: str | None = None, *, names: Names | None = None, **options: Unpack[Options]
) -> Table:
    """Make a table of dicts, of lists, of a dict of columns, or of a pandas or polars frame.

    Lists start with the header, unless `names` is given. The float 0.1 is 1/10, None and NaN are
    missing, and `(lo, hi)` is an interval. The other arguments are those of `read_table`.
    """
    with Sheet(options) as sheet:
        read_records(sheet, rows, names)
        return to_table(sheet, target)


def read_params(path: Source) -> dict[str, Any]:
    """Read a TOML file of parameters, for `fit(table, **params)`."""
    text = decode(read_bytes(path), str(path), "save the file as UTF-8")
    if not text.strip():  # more likely a failed save than a wish for the defaults
        raise InvalidParameter(f"{path}: the file is empty")
    try:
        content = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise InvalidParameter(f"{path}: this is not valid TOML: {error}; {_ADVICE}") from None
    except ValueError, RecursionError, InvalidOperation:
        raise InvalidParameter(f"{path}: a number is too long, or a list too deep") from None
    params = {key.replace("-", "_"): value for key, value in content.items()}
    if len(params) < len(content):
        raise InvalidParameter(f"{path}: a parameter is given twice, once with - and once with _")
    if "reading" in params:  # `fit(table, **params)` would run the file that it names
        raise InvalidParameter(f"{path}: a reading is code, so give it with {option('reading')}")
    return params


def as_table(data: object, like: Table | None = None) -> Table:
    """A table as it is, or the one that `make_table` makes of a frame, of records and so on."""
    return data if isinstance(data, Table) else make_table(data, like=like)


def read_file(sheet: Sheet, source: Source) -> None:
    """Fill the sheet from a file. It is ARFF if, past any comments, it starts as ARFF does."""
    sheet.source, text = table_text(source, sheet.options["encoding"])
    if "@" in text and re.match(r"(?:\s|%.*)*+@(?i:relation|attribute)\s", text):
        read_arff(sheet, text)
    else:
        read_delimited(sheet, text)
