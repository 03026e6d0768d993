"""Fit a model, and show its whole derivation: every score, tie-break and pruning decision.

Nodes are numbered from 0, as in the tree that the derivation shows. Those that pruning removed at
node 5 are 5.1, 5.2 and so on.
"""

import argparse
lazy from pathlib import Path

import refimpl
from refimpl.cli.fitting import add_fit_arguments, fit_model
from refimpl.cli.reading import load_query

USAGE = "METHOD FILE [options]"
EXAMPLES = """\
{prog} explain cost-sensitive clinic
{prog} explain c45 data.csv --depth 1
{prog} explain uncertain birds --split binary --node 0
{prog} explain case-based pumps --query noise=none --query heat=45
{prog} explain c45 data.csv --format html > report.html"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_fit_arguments(parser)
    parser.add_argument("--node", metavar="N", help="explain just this node, with its tables whole")
    parser.add_argument(
        "--depth", metavar="N", type=int, help="go only so many levels below the root, or --node"
    )
    parser.add_argument(
        "--query",
        metavar="NAME=VALUE",
        action="append",
        help="explain a prediction; give this once for each value that is known",
    )
    parser.add_argument(
        "--format",
        choices=("text", "html"),
        default="text",
        help="html is one page, with pictures, where a click opens a node (default: text)",
    )


def run(args: argparse.Namespace) -> int:
    model = fit_model(args)
    query = load_query(args.query, model.schema) if args.query else None
    if args.format == "html":
        name = "" if args.file == "-" else Path(args.file).name
        print(refimpl.to_html(model, args.node, args.depth, query, name))
        return 0
    parts = []
    if query is None or args.node is not None or args.depth is not None:
        parts.append(refimpl.explain(model, args.node, args.depth))
    if query is not None:
        parts.append(refimpl.explain_query(model, query))
    print("\n\n\n".join(parts))
    return 0
