"""The options of `verify`: reading them, and writing them again in a command that reruns a case."""

import argparse
import os
import shlex
import subprocess
from pathlib import Path

from refimpl.conformance.filters import Filters
from refimpl.core.errors import InvalidRequest, quoted
from refimpl.methods import METHODS

TIMEOUT = 5
MOST_RANDOM = 1_000_000
FAILURES = Path("verify-failures")

_FILTERS = {
    "method": "only these methods; `shared` is for requests that name none",
    "op": "only these requests: fit, or single steps such as scores",
    "step": "only these patent steps, such as 6 or S1",
    "rule": "only the cases that pin these rules",
    "standing": "only cases that depend on nothing but these: claim, standard, reading, extension",
    "tier": "no-ties, exact-ties, exact-only or all (default: the first two)",
    "case": "only the cases with these names, whatever their tier",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("command", nargs="*", metavar="COMMAND", help="the program to check")
    group = parser.add_argument_group("choosing cases (repeat an option, or use commas)")
    for name, help in _FILTERS.items():
        group.add_argument(f"--{name}", action="extend", type=_names, default=[], help=help)
    add = group.add_argument
    add("--valid-only", action="store_true", help="leave out the requests that must be refused")
    add("--cases", action="append", type=Path, default=[], metavar="PATH", help=_CASES)
    add("--list", action="store_true", help="list the chosen cases, and stop")

    add = parser.add_argument_group("random requests").add_argument
    add("--random", type=_count, metavar="N", help="compare on N generated `fit` requests")
    add("--seed", type=int, metavar="S", help="which ones (default: 0)")
    add("--save", type=Path, metavar="FOLDER", help=f"for shrunk failures (default: {FAILURES})")

    add = parser.add_argument_group("running").add_argument
    add("--timeout", type=_seconds, metavar="SECONDS", help=f"for each answer (default: {TIMEOUT})")
    add("--stderr", action="store_true", help="show the command's standard error as it comes")
    add("--export", metavar="FILE", help="write the requests, one a line, and stop")
    add("--answers", type=Path, metavar="FILE", help="check saved answers to those requests")
    add("--known-failures", type=Path, metavar="FILE", help="waive the cases and rules in FILE")

    add = parser.add_argument_group("reports (a FILE of - is standard output)").add_argument
    add("-v", "--verbose", action="store_true", help="show every failure in full, and every skip")
    add("--json", metavar="FILE", help="write a JSON report")
    add("--junit", metavar="FILE", help="write a JUnit XML report")


_CASES = "use a file or folder of cases in place of the suite"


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
    modes = _given(args, "list", "export", "answers") + ["a command"] * bool(command_of(args))
    if not modes:
        example = f"{args.prog} verify -- node adapter.js"
        raise InvalidRequest(f"name the command to check after `--`, as in `{example}`")
    if len(modes) > 1:
        raise InvalidRequest(f"give {modes[0]} or {modes[1]}, not both")
    if (args.list or args.export) and (idle := _given(args, "json", "junit", "known_failures")):
        raise InvalidRequest(f"{modes[0]} checks nothing, so it takes no {idle[0]}")
    if args.random:
        if idle := _given(args, "op", "step", "rule", "standing", "cases"):
            raise InvalidRequest(f"--random makes its own `fit` requests, so it takes no {idle[0]}")
        Filters(method=args.method, tier=args.tier).refuse_unknown()
        if set(args.method) - set(METHODS):
            raise InvalidRequest("--random makes `fit` requests, and `shared` has none")
    elif idle := _given(args, "seed", "save"):
        raise InvalidRequest(f"{idle[0]} needs --random")
    _refuse_to_overwrite(args)


def rerun_command(args: argparse.Namespace, name: str, saved: Path | None = None) -> str:
    """What to type to run one case again, quoted for this system's shell."""
    options: list[tuple[str, object]] = [("cases", saved)]
    if not saved:
        options = [("cases", path) for path in args.cases]
        options += [("random", args.random), ("seed", args.seed)]
        if args.random or args.answers:  # the same filters give the same list of requests
            filters = filters_of(args)._replace(case=()).lists
            options += [(option, ",".join(values) or None) for option, values in filters.items()]
        options += [("case", name), ("answers", args.answers)]
    words = ["--valid-only"] * bool(args.valid_only and args.answers)
    for option, value in [*options, ("timeout", args.timeout)]:
        if value is not None:
            text = f"{value:g}" if isinstance(value, float) else str(value)
            words += [f"--{option}={text}"] if text.startswith("-") else [f"--{option}", text]
    words += [] if args.answers else ["--", *command_of(args)]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"{args.prog} verify {join(words)}"


def _given(args: argparse.Namespace, *names: str) -> list[str]:
    values = [(name, getattr(args, name)) for name in names]
    return [f"--{n.replace('_', '-')}" for n, v in values if v is not False and v not in (None, [])]


def _refuse_to_overwrite(args: argparse.Namespace) -> None:
    """A slip such as `--json answers.jsonl` must not cost the user a file that this run needs."""
    inputs = [args.answers, args.known_failures, *args.cases, *command_of(args)]
    taken = {os.path.realpath(path) for path in inputs if path and os.path.lexists(path)}
    for option in ("export", "json", "junit"):
        if (name := getattr(args, option)) is not None:
            path = name if name == "-" else os.path.realpath(name)
            if path in taken:
                raise InvalidRequest(f"--{option}: {name} is already in use in this command")
            if name != "-" and (Path(path).is_dir() or not Path(path).parent.is_dir()):
                raise InvalidRequest(f"--{option}: {quoted(name)} is no file in an existing folder")
            taken.add(path)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_RANDOM):
        raise argparse.ArgumentTypeError(f"must be from 1 to {MOST_RANDOM:,}, not {quoted(text)}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) > 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {quoted(text)}")
