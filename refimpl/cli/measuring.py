"""What `evaluate` and `compare` share: the folds or the test file, and the line of progress."""

import argparse
from collections.abc import Callable
from time import monotonic
from typing import Any

from refimpl.cli.progress import ProgressLine
from refimpl.cli.reading import load_test_table
from refimpl.core.errors import InvalidRequest
from refimpl.core.table import Table
from refimpl.evaluation.report import as_json

_PAUSE = 0.2
"""Seconds between two updates of the progress."""


def add_measure_arguments(parser: argparse.ArgumentParser) -> None:
    """How to choose the test rows, and how to print the result."""
    group = parser.add_argument_group("measuring")
    group.add_argument(
        "--folds", metavar="K", type=int, help="how many (default: 10, or one a row if fewer)"
    )
    group.add_argument("--seed", metavar="N", type=int, help="for dealing the folds (default: 0)")
    group.add_argument("--test", metavar="FILE", help="test on this file, in place of folds")
    group.add_argument(
        "--format", choices=("text", "json"), default="text", help="of the result (default: text)"
    )


def print_measured(args: argparse.Namespace, table: Table, measure: Callable[..., Any]) -> int:
    """Run `evaluate` or `compare` with a line of progress, and print the result."""
    if args.test is not None and (args.folds, args.seed) != (None, None):
        raise InvalidRequest("--test takes the place of folds, so leave out --folds and --seed")
    if args.test == args.file == "-":
        raise InvalidRequest("FILE and --test cannot both be standard input")
    test = None if args.test is None else load_test_table(args, table.schema)
    line, due = ProgressLine(), monotonic()

    def progress(name: str, done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due or not done:  # the first fit may be long, so say that it began
            line.show(f"{name}: tested {done:,} of {total:,} rows")
            due = monotonic() + _PAUSE

    try:
        found = measure(table, folds=args.folds, seed=args.seed or 0, test=test, progress=progress)
    finally:
        line.show("")
    print(as_json(found) if args.format == "json" else found)
    return 0
