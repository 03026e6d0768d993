"""Fit a model to a table, and print its tree."""

import argparse
from pathlib import Path

import refimpl
from refimpl.cli.fitting import add_fit_arguments, fit_model
from refimpl.core.errors import InvalidRequest
from refimpl.methods import AnyModel
from refimpl.show.terminal import printable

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
        choices=("text", "json", "svg", "dot"),
        default="text",
        help="how to print the tree; json is the protocol's answer (default: text)",
    )
    parser.add_argument("--save", metavar="MODEL", help="also save the model, for `predict`")


def run(args: argparse.Namespace) -> int:
    if args.save:
        _refuse_to_overwrite_other_files(Path(args.save))
    model = fit_model(args)
    if args.save:
        refimpl.save_model(model, args.save)
    print(_render(model, args.format))
    return 0


def _render(model: AnyModel, format: str) -> str:
    if format == "json":
        import json

        from refimpl.protocol.answers import write_fit

        return json.dumps(write_fit(model))
    if format != "text":
        return refimpl.to_svg(model) if format == "svg" else refimpl.to_dot(model)
    selected = getattr(model, "selected", None)
    heading = printable(f"features: {', '.join(selected)}") + "\n" if selected else ""
    return heading + refimpl.to_text(model)


def _refuse_to_overwrite_other_files(path: Path) -> None:
    """A slip such as `--save data.csv` must not cost the user their data."""
    from refimpl.read.files import read_bytes
    from refimpl.saved import looks_like_model

    if path.is_file() and (content := read_bytes(path)) and not looks_like_model(content):
        raise InvalidRequest(f"{path} exists and is not a model; choose another name for --save")
