"""Finds the command, runs it, and turns every refusal into one line and exit code 2."""

import argparse
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from refimpl import __version__
from refimpl.core.errors import InvalidRequest, RefimplError, did_you_mean, quoted
from refimpl.core.options import AS_FLAGS
lazy from refimpl.cli.tour import tour
lazy from refimpl.show.terminal import printable

COMMANDS = {
    "fit": "fit a model, and print its tree",
    "predict": "classify rows with a saved model",
    "explain": "show every score, tie-break and pruning decision",
    "evaluate": "measure a method by cross-validation or on a test file",
    "compare": "measure the methods side by side",
    "readings": "list the other readings of the lost formulas, or start your own",
    "solve": "answer JSON requests, one a line",
    "verify": "check another implementation against the golden suite",
}

EXAMPLES = """\
{prog}                                  take the tour
{prog} fit c45 weather
{prog} fit cost-sensitive data.csv --params costs.toml --save model.json
{prog} predict model.json new.csv
{prog} verify -- node my-adapter.js"""

_HELP_WIDTH = 80


class Parser(argparse.ArgumentParser):
    """A parser whose complaints are refusals like any other."""

    def error(self, message: str) -> NoReturn:
        raise InvalidRequest(f"{message} (see `{self.prog} --help`)")


def program() -> str:
    """How the user calls refimpl, for messages that suggest a command."""
    return "python -m refimpl" if sys.argv[0].endswith("__main__.py") else "refimpl"


def entry() -> NoReturn:
    """Be the whole process, which need not search for garbage as it starts or as it ends."""
    gc.set_threshold(100_000)
    code = main()
    gc.freeze()
    sys.exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.stderr is None:  # closed; `print` would send what is meant for it to standard output
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        return _complain("standard output is closed")
    as_flags = AS_FLAGS.set(True)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = lambda message, *_, **__: _say(str(message))
            code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except RefimplError as error:
        return _complain(str(error))
    except MemoryError:
        return _complain("out of memory; give fewer rows or columns")
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting writes again
        return 141 if isinstance(error, BrokenPipeError) else _complain(str(error))
    finally:
        AS_FLAGS.reset(as_flags)
    return code


def _complain(message: str) -> int:
    _say(message)
    return 2


def _say(message: str) -> None:
    print(f"refimpl: {printable(message)}", file=sys.stderr)


def _run(words: list[str]) -> int:
    if not words:
        print(tour(program()))
    elif words[0] in ("-h", "--help", "help"):
        print(overview(program()))
    elif words[0] == "--version":
        print(f"refimpl {__version__}")
    elif words[0] not in COMMANDS:
        raise InvalidRequest(
            f"unknown command {quoted(words[0])}{did_you_mean(words[0], COMMANDS)}"
        )
    else:
        args = parse(command_parser(words[0], program(), words[1:]), words[1:])
        return int(import_module(f"refimpl.cli.{words[0]}").run(args))
    return 0


def overview(prog: str) -> str:
    """The help for the program as a whole."""
    commands = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: {prog} [COMMAND ...]\n\n"
        "Three decision-tree patents and C4.5, in exact arithmetic.\n\n"
        f"commands:\n{commands}\n\n{_examples(EXAMPLES, prog)}\n\n"
        f"`{prog} COMMAND --help` describes a command; `{prog} --version` gives the version."
    )


def command_parser(name: str, prog: str, words: Sequence[str] = ()) -> Parser:
    """One command's parser. Only that command's module is imported.

    `add_arguments` may look at the `words` default, to offer just the flags of the method in them.
    """
    command = import_module(f"refimpl.cli.{name}")
    parser = Parser(
        prog=f"{prog} {name}",
        usage=f"%(prog)s {command.USAGE}",
        description=command.__doc__,
        epilog=_examples(command.EXAMPLES, prog),
        # With no width, argparse imports shutil to ask the terminal, even if no help is shown.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=_HELP_WIDTH),
        allow_abbrev=False,
    )
    parser.set_defaults(words=words, prog=prog)
    command.add_arguments(parser)
    return parser


def parse(parser: Parser, words: Sequence[str]) -> argparse.Namespace:
    """The parsed words. An unknown flag gets a suggestion."""
    args, unknown = parser.parse_known_args(words)
    for word in unknown:
        if word.startswith("--"):
            flag = word.partition("=")[0]
            method = f" for {args.method}" if isinstance(getattr(args, "method", 0), str) else ""
            known = [*action.option_strings for action in parser._actions]
            raise InvalidRequest(f"unknown option {flag}{method}{did_you_mean(flag, known)}")
    if unknown:
        parser.error(f"unexpected argument {quoted(unknown[0])}")
    return args


def _examples(text: str, prog: str) -> str:
    return "examples:\n" + "\n".join(
        f"  {line}" for line in text.replace("{prog}", prog).split("\n")
    )
