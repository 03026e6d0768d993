"""Fit a model to a table, and print its tree."""

import argparse
import sys
lazy import json

import refimpl
from refimpl.cli.fitting import add_fit_arguments, fit_model, params_of
from refimpl.methods import AnyModel
from refimpl.show.methods import method_of
from refimpl.show.terminal import printable
lazy from refimpl.cli.cost_sensitive import summary
lazy from refimpl.protocol.answers import write_fit
lazy from refimpl.protocol.asking import write_request
lazy from refimpl.saved import check_destination

USAGE = "METHOD FILE [options]"
EXAMPLES = """\
{prog} fit c45 weather
{prog} fit cost-sensitive data.csv --params costs.toml --min-support 5%
{prog} fit uncertain birds --split binary --format svg > tree.svg
{prog} fit case-based data.arff --target fault --save model.json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_fit_arguments(parser)
    parser.add_argument(
        "--format",
        choices=("text", "rules", "json", "request", "svg", "dot"),
        default="text",
        help="how to print the tree; rules is a line for each leaf; request and json are the "
        "protocol's request and its answer, less the predictions (default: text)",
    )
    parser.add_argument(
        "--empty-leaves", action="store_true", help="also draw those that change no label"
    )
    parser.add_argument("--save", metavar="MODEL", help="also save the model, for `predict`")


def run(args: argparse.Namespace) -> int:
    if args.save:
        check_destination(args.save)
    model = fit_model(args)
    if args.save:
        refimpl.save_model(model, args.save)
    print(_render(model, args))
    if hasattr(model, "costs"):
        for line in summary(model):
            print(printable(line), file=sys.stdout if args.format == "text" else sys.stderr)
    return 0


def _render(model: AnyModel, args: argparse.Namespace) -> str:
    format, empty = args.format, args.empty_leaves
    if format in ("json", "request"):
        assert model.table is not None
        if format == "request":
            return json.dumps(write_request(model.method, model.table, params_of(args)))
        return json.dumps(write_fit(model))
    if format == "rules":
        return refimpl.to_rules(model)
    heading = map(printable, method_of(model).heading() if format == "text" else [])
    return "\n".join([*heading, getattr(refimpl, f"to_{format}")(model, empty=empty)])
