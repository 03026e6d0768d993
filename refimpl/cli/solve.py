"""Answer the protocol's requests: one JSON request a line in, one JSON answer a line out.

A bad line gets an error as its answer, and the next line is still served.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from refimpl.cli.fitting import add_reading_argument
from refimpl.core.errors import InvalidRequest
from refimpl.protocol import solve_line
from refimpl.read.files import read_bytes, write_atomically
from refimpl.readings import load

USAGE = "[REQUESTS] [options]"
EXAMPLES = """\
{prog} solve requests.jsonl --output answers.jsonl
{prog} verify -- {prog} solve --reading mine.py"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("requests", nargs="?", default="-", metavar="REQUESTS", help="(default: standard input)")
    add("-o", "--output", type=Path, metavar="FILE", help="(default: standard output)")
    add_reading_argument(parser)


def run(args: argparse.Namespace) -> int:
    lines: Iterable[bytes]
    if args.requests != "-":
        lines = read_bytes(Path(args.requests)).split(b"\n")
        if args.output and args.output.exists() and args.output.samefile(args.requests):
            raise InvalidRequest(f"--output: {args.output} holds the requests")
    elif sys.stdin is None:
        raise InvalidRequest("standard input is closed")
    else:
        lines = sys.stdin.buffer
    readings = load(args.reading)
    answers = (solve_line(line, readings) for line in lines if line.strip())
    if args.output:
        write_atomically(args.output, "".join(f"{answer}\n" for answer in answers))
    else:
        for answer in answers:
            print(answer, flush=True)
    return 0
