"""METHOD, FILE and the parameters, for each command that fits a model."""

import argparse
from functools import partial
from typing import Any

from refimpl import methods
from refimpl.cli.progress import ProgressLine
from refimpl.cli.reading import add_table_arguments, load_table
from refimpl.core.numerals import show_value
from refimpl.core.options import PROGRESS
from refimpl.core.parameters import Parameter
from refimpl.core.table import Table
from refimpl.read import read_params
from refimpl.toys import toy_params
lazy from refimpl.cli import cost_sensitive


def add_fit_arguments(parser: argparse.ArgumentParser) -> None:
    """METHOD, FILE and its options, `--params`, and a flag for each scalar parameter."""
    parser.add_argument("method", metavar="METHOD", help=", ".join(methods.METHODS))
    add_table_arguments(parser)
    parser.add_argument("--params", metavar="FILE", help="a TOML file of parameters; flags win")
    add_reading_argument(parser)
    named = [word for word in parser.get_default("words") if word in methods.METHODS]
    flags: dict[str, list[tuple[str, Parameter]]] = {}
    for method in dict.fromkeys(named or methods.METHODS):
        for parameter in methods.parameters_of(method).values():
            if parameter.rule.kind != "table":
                flags.setdefault(parameter.name, []).append((method, parameter))
    group = parser.add_argument_group("parameters")
    for name, uses in flags.items():
        meanings = [_help(use) if named else f"{method}: {_help(use)}" for method, use in uses]
        group.add_argument(
            f"--{name.replace('_', '-')}",
            dest=f"param {name}",
            default=argparse.SUPPRESS,
            help="; ".join(meanings).replace("%", "%%"),
            **_how_to_give(uses[0][1]),
        )


def add_reading_argument(parser: argparse.ArgumentParser) -> None:
    """`--reading`, which may be given again and again."""
    parser.add_argument(
        "--reading",
        action="append",
        default=[],
        metavar="NAME|FILE",
        help="replace steps by a named reading's, or by those of your Python file, which is run",
    )


def params_of(args: argparse.Namespace) -> dict[str, Any]:
    """The parameters: the flags, over the `--params` file or else a bundled set's own costs."""
    methods.package(args.method)
    source = args.params or toy_params(args.file, args.method)
    flags = {k.removeprefix("param "): v for k, v in vars(args).items() if k.startswith("param ")}
    return (read_params(source) if source else {}) | flags


def inputs(args: argparse.Namespace) -> tuple[Table, dict[str, Any]]:
    """The table, and the keywords for `fit`. Those are checked first, so they can be no others."""
    params, remarks = params_of(args), None
    setup = methods.set_up(args.method, params, args.reading)
    if hasattr(setup.settings, "tests"):
        remarks = partial(cost_sensitive.remarks, params, setup)
    return load_table(args, remarks), params | {"reading": setup.steps.readings}


def fit_model(args: argparse.Namespace) -> methods.AnyModel:
    """Read the file, and fit the method to it."""
    table, params = inputs(args)
    line = ProgressLine()
    before = PROGRESS.set(line.show)
    try:
        return methods.fit(args.method, table, **params)
    finally:
        line.show("")
        PROGRESS.reset(before)


def _how_to_give(parameter: Parameter) -> dict[str, Any]:
    if parameter.rule.kind == "flag":
        return {"action": argparse.BooleanOptionalAction}
    if parameter.rule.kind == "word":
        return {"metavar": parameter.rule.range.replace(" or ", "|")}
    return {"metavar": "N", "type": _whole if parameter.rule.kind == "integer" else str}


def _whole(text: str) -> int | str:
    """An integer if the text is one; otherwise the text, for the parameter's own rule to refuse."""
    return int(text) if text.isdecimal() else text


def _help(parameter: Parameter) -> str:
    default = parameter.default
    if default is None:
        return parameter.help + (" (default: off)" if parameter.rule.kind == "number" else "")
    if isinstance(default, bool):
        default = "on" if default else "off"
    elif not isinstance(default, str):
        default = show_value(default)
    return f"{parameter.help} (default: {default})"
