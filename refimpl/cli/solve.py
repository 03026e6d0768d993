"""Answer the protocol's requests: one JSON request a line in, one JSON answer a line out.

A bad line gets an error as its answer, and the next line is still served.
"""

import argparse
import sys

from refimpl.protocol import solve_line

USAGE = "< REQUESTS"
EXAMPLES = """\
{prog} solve < requests.jsonl > answers.jsonl
{prog} verify -- {prog} solve"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """`solve` has no options."""


def run(args: argparse.Namespace) -> int:
    for line in sys.stdin.buffer:
        if line.strip():
            print(solve_line(line), flush=True)
    return 0
