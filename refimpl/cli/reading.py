"""FILE and the options for reading it, and the line that says what was read."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

from refimpl.core.errors import InvalidRequest, counted, did_you_mean, quoted, some
from refimpl.core.schema import KINDS, Schema
from refimpl.core.table import Table
from refimpl.read import read_file
from refimpl.read.sheet import LISTS, Options, Sheet, match
from refimpl.read.tables import to_table
from refimpl.show.terminal import printable
from refimpl.toys import TOYS

_FILE = f"CSV, TSV or ARFF; - for standard input; or a bundled set: {', '.join(TOYS)}"
_COLUMNS = [
    ("target", "COLUMN", "the class (default: the last column)"),
    ("ignore", "COLUMNS", "leave out these columns, separated by commas"),
    ("nominal", "COLUMNS", "read these columns as names, whatever they look like"),
    ("no_pairs", None, "read NAME_lo and NAME_hi as two attributes, not as one interval"),
]
_WRITING = [
    ("header", None, "whether the first row names the columns; if not, they are c1, c2, …"),
    ("encoding", "NAME", "(default: utf-8)"),
    ("delimiter", "CHAR", "(default: as the first lines show)"),
    ("decimal", "MARK", ". or , (default: as the numbers show)"),
    ("missing", "TEXT", "this too marks a missing value, like ?, NA and an empty cell"),
    ("not_missing", "TEXT", "this is a value, although it usually marks a missing one"),
    ("fractions", "COLUMNS", "in these columns, a cell such as 5/14 is a fraction"),
]
_SWITCHES: dict[str, Any] = {
    "no_pairs": {"action": "store_false", "dest": "pairs"},
    "header": {"action": argparse.BooleanOptionalAction},
}


def add_table_arguments(parser: argparse.ArgumentParser, training: bool = True) -> None:
    """FILE, as a table to learn from or else as rows to predict."""
    parser.add_argument("file", metavar="FILE", help=_FILE)
    for title, flags in [("columns", _COLUMNS * training), ("how the file is written", _WRITING)]:
        group = parser.add_argument_group(title)
        for name, metavar, meaning in flags:
            how: Any = {"metavar": metavar, "action": "append" if name in LISTS else "store"}
            group.add_argument(
                f"--{name.replace('_', '-')}", help=meaning, **_SWITCHES.get(name, how)
            )


def sheet_for(args: argparse.Namespace, schema: Schema | None = None) -> Sheet:
    """An empty sheet, with the options that the flags give."""
    given = vars(args)
    options = {name: given[name] for name in Options.__annotations__ if given.get(name) is not None}
    for name in options.keys() & LISTS:  # argparse makes an empty list of `--missing=--`
        options[name] = ["--" if marker == [] else marker for marker in options[name]]
    return Sheet(options, schema)


def load_table(args: argparse.Namespace, remarks: Callable[[Table], Any] | None = None) -> Table:
    """Read FILE, and say on standard error what it held, with any `remarks` on it."""
    with sheet_for(args) as sheet:
        read_file(sheet, args.file)
        table = to_table(sheet, args.target)
        sheet.notes += remarks(table) if remarks else []
        report(sheet, *_columns(table.schema), *_gaps(table))
    return table


def load_test_table(args: argparse.Namespace, schema: Schema) -> Table:
    """Read the `--test` file as the training table was read."""
    with sheet_for(args, schema) as sheet:
        read_file(sheet, args.test)
        report(sheet, *_gaps(table := to_table(sheet)))
    return table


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


def _columns(schema: Schema) -> list[str]:
    kinds = {kind: [a.name for a in schema.attributes if a.kind == kind] for kind in KINDS}
    listed = [f"{len(names)} {kind} ({some(names, 4)})" for kind, names in kinds.items() if names]
    count = f"{len(schema.classes)} values: " * (len(schema.classes) > 4)
    commas = any(spelling.decimal == "," for spelling in schema.spellings.values())
    classes = f"class {schema.target} ({count}{some(schema.classes, 4)})"
    return [", ".join(listed), classes] + ["read commas as decimal marks"] * commas


def _gaps(table: Table) -> list[str]:
    count = sum(column.codes.count(column.blank) for column in table.columns)
    return [counted(count, "missing value")] if count else []


def report(sheet: Sheet, *facts: str) -> None:
    """The line on standard error: the rows, these facts, and the notes in place of warnings."""
    rows = f"{sheet.source}: {counted(len(sheet.lines), 'row')}"
    print(printable("; ".join([rows, *facts, *sheet.notes])), file=sys.stderr)
    sheet.notes.clear()
