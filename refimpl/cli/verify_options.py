"""The options of `verify`: reading them, and writing them again in a command that reruns a case."""

import argparse
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from refimpl.cli.fitting import add_fit_arguments, add_reading_argument
from refimpl.conformance.cases import Case, Json
from refimpl.conformance.filters import Filters
from refimpl.core.errors import InvalidRequest, quoted
from refimpl.methods import METHODS

MOST_RANDOM = 1_000_000
_COMMAS = re.compile(r"\s*,\s*")

_MANY: Json = {"action": "append", "default": []}
_FILTERS = {
    "method": "only these methods; `shared` is for requests that name none",
    "op": "only these requests: fit, or single steps such as scores",
    "step": "only these patent steps, such as 6, 9.1 or S14",
    "rule": "only the cases that pin these rules",
    "standing": "only cases that depend on nothing but these: claim, standard, reading, extension",
    "tier": "no-ties, exact-ties, exact-only or all (default: the first two)",
    "case": "only the cases with these names, whatever their tier",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("command", nargs="*", metavar="COMMAND", help="the program to check")
    group = parser.add_argument_group("choosing cases (repeat an option, or use commas)")
    for name, help in _FILTERS.items():
        group.add_argument(f"--{name}", action="extend", type=_COMMAS.split, default=[], help=help)
    add = group.add_argument
    add("--valid-only", action="store_true", help="leave out the requests that must be refused")
    add(
        "--cases", **_MANY, type=Path, metavar="PATH", help="a file or folder in place of the suite"
    )
    add("--list", action="store_true", help="list the chosen cases, and stop")

    add_reading_argument(parser)
    add = parser.add_argument
    add("--set", **_MANY, metavar="NAME=VALUE", help="override a parameter in all valid cases")
    add("--write-suite", type=Path, metavar="FOLDER", help="write the chosen cases, and stop")

    add = parser.add_argument_group("your own data, or random requests").add_argument
    add("--data", metavar="FILE", help="compare one --method on a table, with the options of `fit`")
    add("--random", type=_count, metavar="N", help="compare on N generated `fit` requests")
    add("--seed", type=int, metavar="S", help="which ones (default: 0)")
    add("--save", type=Path, metavar="FOLDER", help="for failures (default: verify-failures)")

    add = parser.add_argument_group("running").add_argument
    add("--timeout", type=_seconds, metavar="SECONDS", help="per answer (default 5; --data 60)")
    add("--stderr", action="store_true", help="show the command's standard error as it comes")
    add("--export", metavar="FILE", help="write the requests, one a line, and stop")
    add("--answers", type=Path, metavar="FILE", help="check saved answers to those requests")
    add("--known-failures", type=Path, metavar="FILE", help="waive the cases and rules in FILE")
    add("--no-skips", action="store_true", help="fail if any answer is `unsupported`")

    add = parser.add_argument_group("reports (a FILE of - is standard output)").add_argument
    add("-v", "--verbose", action="store_true", help="show every failure in full, and every skip")
    add("--json", metavar="FILE", help="write a JSON report")
    add("--junit", metavar="FILE", help="write a JUnit XML report")
    if any(word.partition("=")[0] == "--data" for word in parser.get_default("words")):
        _add_options_of_fit(parser)


def _add_options_of_fit(parser: argparse.ArgumentParser) -> None:
    fit = argparse.ArgumentParser(add_help=False)
    fit.set_defaults(words=parser.get_default("words"))
    add_fit_arguments(fit)
    group = parser.add_argument_group("with --data, as for `fit`")
    for action in fit._actions:
        if action.option_strings and action.dest != "reading":
            group._add_action(action)


def command_of(args: argparse.Namespace) -> list[str]:
    """The user's command, word for word: argparse would drop a `--` inside it."""
    words = list(args.words)
    if "--" not in words:
        return list(args.command)
    command = words[words.index("--") + 1 :]
    if len(args.command) > len(command):
        raise InvalidRequest(f"unexpected argument {quoted(args.command[0])} before `--`")
    return command


def filters_of(args: argparse.Namespace) -> Filters:
    """The options that choose cases."""
    return Filters(*[getattr(args, name) for name in Filters._fields])


def check_options(args: argparse.Namespace) -> None:
    """Refuse options that contradict each other, or that would silently do nothing."""
    stops = _given(args, "list", "export", "write_suite")
    modes = stops + _given(args, "answers") + ["a command"] * bool(command_of(args))
    if not modes:
        example = f"{args.prog} verify -- node adapter.js"
        raise InvalidRequest(f"name the command to check after `--`, as in `{example}`")
    for rivals in (modes, _given(args, "cases", "random", "data")):
        if len(rivals) > 1:
            raise InvalidRequest(f"give {rivals[0]} or {rivals[1]}, not both")
    if stops and (idle := _given(args, "json", "junit", "known_failures", "no_skips")):
        raise InvalidRequest(f"{modes[0]} checks nothing, so it takes no {idle[0]}")
    Filters(method=args.method, tier=args.tier).refuse_unknown()
    if own := _given(args, "random", "data"):
        filters = ["op", "step", "rule", "standing", *["tier", "case"] * bool(args.data)]
        if idle := _given(args, *filters, "write_suite"):
            raise InvalidRequest(f"{own[0]} makes its own `fit` requests, so it takes no {idle[0]}")
        if set(args.method) - set(METHODS) or (args.data and len(args.method) != 1):
            raise InvalidRequest(f"{own[0]} needs --method to be one of {', '.join(METHODS)}")
    if idle := _given(args, *["seed"] * (not args.random), *["save"] * (not own)):
        raise InvalidRequest(f"{idle[0]} needs --random{' or --data' * (idle[0] == '--save')}")
    _refuse_to_overwrite(args)


def rerun(
    args: argparse.Namespace, saved: dict[str, Path], case: Case | None, readings: Sequence[str]
) -> str:
    """What to type to run one case again, or all of them under more readings."""
    words = list(takewhile(lambda word: word != "--", args.words))
    words = words if "--" in args.words else [word for word in words if word not in args.command]
    dropped = ["--json", "--junit", *["--known-failures", "--case"] * bool(case)]
    added = [*("--reading", each) for each in readings]
    if case and case.name in saved:
        words = [f"--cases={saved[case.name]}", "--tier=all"]
        words += [f"--reading={each}" for each in args.reading]
    elif case and not args.data:
        added += ["--case", case.name]
    pairs = zip(["", *words], words, strict=False)
    words = [word for flag, word in pairs if not {flag, word.partition("=")[0]} & set(dropped)]
    words += added if args.answers else [*added, "--", *command_of(args)]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"{args.prog} verify {join(words)}"


def _given(args: argparse.Namespace, *names: str) -> list[str]:
    values = [(name, getattr(args, name)) for name in names]
    return [f"--{n.replace('_', '-')}" for n, v in values if v is not False and v not in (None, [])]


def _refuse_to_overwrite(args: argparse.Namespace) -> None:
    """A slip such as `--json answers.jsonl` must not cost the user a file that this run needs."""
    inputs = [args.answers, args.known_failures, args.data, *args.cases, *args.reading]
    inputs += [getattr(args, "params", None), *command_of(args)]
    taken = {os.path.realpath(path) for path in inputs if path and os.path.lexists(path)}
    if args.write_suite and args.write_suite.exists() and any(args.write_suite.iterdir()):
        raise InvalidRequest(f"--write-suite: {args.write_suite} is not empty")
    for option in ("export", "json", "junit"):
        if (name := getattr(args, option)) is not None:
            path = name if name == "-" else os.path.realpath(name)
            if path in taken:
                raise InvalidRequest(f"--{option}: {name} is already in use in this command")
            if name != "-" and (Path(path).is_dir() or not Path(path).parent.is_dir()):
                raise InvalidRequest(f"--{option}: {quoted(name)} is no file in an existing folder")
            taken.add(path)


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_RANDOM):
        raise argparse.ArgumentTypeError(f"must be from 1 to {MOST_RANDOM:,}, not {quoted(text)}")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if (seconds := float(text)) > 0:
            return seconds
    raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {quoted(text)}")
