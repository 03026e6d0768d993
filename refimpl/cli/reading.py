"""FILE and the options for reading it, and the line that says what was read."""

import argparse
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.core.schema import KINDS, Schema
from refimpl.core.table import Table
from refimpl.methods import AnyModel
from refimpl.read.reading import read_sheet
from refimpl.read.sheet import Dialect, Sheet, counted, match, some
from refimpl.read.tables import to_table
from refimpl.show.terminal import printable
from refimpl.toys import TOYS

if TYPE_CHECKING:
    from refimpl.read.queries import Queries

_FILE = f"CSV, TSV or ARFF; - for standard input; or a bundled set: {', '.join(TOYS)}"


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    """FILE, as a table to learn from."""
    parser.add_argument("file", metavar="FILE", help=_FILE)
    group = parser.add_argument_group("columns")
    group.add_argument("--target", metavar="COLUMN", help="the class (default: the last column)")
    for flag, meaning in [
        ("--ignore", "leave out these columns, separated by commas"),
        ("--nominal", "read these columns as names, whatever they look like"),
    ]:
        group.add_argument(flag, metavar="COLUMNS", action="append", default=[], help=meaning)
    group.add_argument(
        "--no-pairs",
        dest="pairs",
        action="store_false",
        help="read NAME_lo and NAME_hi as two attributes, not as one interval",
    )
    _add_dialect_arguments(parser)


def add_query_arguments(parser: argparse.ArgumentParser) -> None:
    """FILE, as rows to predict."""
    parser.add_argument("file", metavar="FILE", help=_FILE)
    _add_dialect_arguments(parser)


def _add_dialect_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how the file is written")
    group.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns; if not, they are c1, c2, …",
    )
    group.add_argument("--encoding", metavar="NAME", default="utf-8", help="(default: utf-8)")
    group.add_argument("--delimiter", metavar="CHAR", help="(default: as the first lines show)")
    group.add_argument("--decimal", metavar="MARK", help=". or , (default: as the numbers show)")
    for flag, meaning in [
        ("--missing", "this too marks a missing value, like ?, NA and an empty cell"),
        ("--not-missing", "this is a value, although it usually marks a missing one"),
    ]:
        group.add_argument(flag, metavar="TEXT", action="append", default=[], help=meaning)
    group.add_argument(
        "--fractions",
        metavar="COLUMNS",
        action="append",
        default=[],
        help="in these columns, a cell such as 5/14 is a fraction",
    )


def load_table(args: argparse.Namespace, remarks: Callable[[Table], Any] | None = None) -> Table:
    """Read FILE, and say on standard error what it held, with any `remarks` on it."""
    sheet = read_sheet(args.file, _dialect(args))
    table = to_table(sheet, args.target, args.ignore, args.nominal, args.pairs)
    sheet.notes += remarks(table) if remarks else []
    schema = table.schema
    kinds = []
    for kind in KINDS:
        if names := [each.name for each in schema.attributes if each.kind == kind]:
            kinds.append(f"{len(names)} {kind} ({some(names, 4)})")
    classes = some(schema.classes, 4)
    if len(schema.classes) > 4:
        classes = f"{len(schema.classes)} values: {classes}"
    _report(
        sheet, len(table), ", ".join(kinds), f"class {schema.target} ({classes})", *_gaps(table)
    )
    return table


def load_test_table(args: argparse.Namespace, schema: Schema) -> Table:
    """Read the `--test` file as the training table was read."""
    from refimpl.read.queries import to_test_table

    sheet = read_sheet(args.test, _dialect(args), named=True)
    table = to_test_table(sheet, schema)
    _report(sheet, len(table), *_gaps(table))
    return table


def load_queries(args: argparse.Namespace, model: AnyModel) -> "Queries":
    """Read FILE as rows to predict, and say on standard error what it held."""
    from refimpl.read.queries import to_queries, used_by

    sheet = read_sheet(args.file, _dialect(args), named=True, wanted=model.schema.names)
    queries = to_queries(sheet, model.schema, used_by(model))
    _report(sheet, len(queries.values))
    return queries


def load_query(pairs: list[str], schema: Schema) -> dict[str, str]:
    """`--query NAME=VALUE`, by name. A name may hold a `=` itself, so the longest is taken."""
    query: dict[str, str] = {}
    for pair in pairs:
        cuts = [at for at, sign in enumerate(pair) if sign == "="]
        if not cuts:
            raise InvalidRequest(f"--query takes NAME=VALUE, not {quoted(pair)}")
        names = {name: at for at in cuts if (name := match(pair[:at].strip(), schema.names))}
        if not names:
            stray = pair[: cuts[0]].strip()
            hint = did_you_mean(stray, schema.names)
            raise InvalidRequest(f"--query: unknown attribute {quoted(stray)}{hint}")
        name, at = names.popitem()
        if name in query:
            raise InvalidRequest(f"--query gives {quoted(name)} twice")
        query[name] = pair[at + 1 :]
    return query


def _dialect(args: argparse.Namespace) -> Dialect:
    options = {name: getattr(args, name) for name in Dialect.__annotations__}
    for name in ("missing", "not_missing"):  # argparse makes an empty list of `--missing=--`
        options[name] = ["--" if marker == [] else marker for marker in options[name]]
    return cast(Dialect, options)


def _gaps(table: Table) -> list[str]:
    count = sum(column.codes.count(column.blank) for column in table.columns)
    return [counted(count, "missing value")] if count else []


def _report(sheet: Sheet, rows: int, *facts: str) -> None:
    remarks = dict.fromkeys([*sheet.facts, *sheet.notes])
    line = "; ".join([f"{sheet.source}: {counted(rows, 'row')}", *facts, *remarks])
    print(printable(line), file=sys.stderr)
