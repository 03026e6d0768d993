"""List the readings that ship, print one, or print a starter file for a reading of your own.

The starter file has the method's steps as they are, or just the steps that you name.
"""

import argparse
import ast
import re
from collections.abc import Sequence
from inspect import getsource
from typing import Any

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.core.steps import METHODS, Function, Steps, imported, names_in
from refimpl.readings import names, shipped

USAGE = "[NAME | METHOD [STEP ...]] [--steps]"
EXAMPLES = """\
{prog} readings
{prog} readings id3
{prog} readings cost-sensitive --steps
{prog} readings cost-sensitive objective > mine.py"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME|METHOD", help=f"a reading; or {', '.join(METHODS)}")
    add("wanted", nargs="*", metavar="STEP", help="the steps for the starter file (default: all)")
    add("--steps", action="store_true", help="list the method's steps, each with its formula")


def run(args: argparse.Namespace) -> int:
    if args.name and args.name not in (known := [*METHODS, *names()]):
        hint = did_you_mean(args.name, known)
        raise InvalidRequest(f"{quoted(args.name)} is no method and no reading{hint}")
    if args.name in METHODS:
        steps = Steps(args.name)
        wanted = list(dict.fromkeys(args.wanted or steps.defaults))
        for stray in [name for name in wanted if name not in steps.defaults]:
            hint = did_you_mean(stray, steps.defaults)
            raise InvalidRequest(f"{quoted(stray)} is no step of {args.name}{hint}")
        if args.steps:
            for name in wanted:
                print(f"{_header(steps.defaults[name])}\n    {steps.formula(name)}")
        else:
            print(starter(args.name, [steps.defaults[name] for name in wanted]), end="")
    elif args.wanted or args.steps:
        raise InvalidRequest(f"steps belong to a method: {', '.join(METHODS)}")
    elif args.name:
        print(shipped(args.name).source.decode(), end="")
    else:
        print("\n".join(f"{name}\n    {shipped(name).about}" for name in names()))
    return 0


def starter(method: str, steps: Sequence[Function]) -> str:
    """A reading that changes nothing: copies of these steps, and the imports that they need."""
    meanings: dict[str, Any] = {step.__name__: step for step in steps}
    imports: dict[str, set[str]] = {}
    copies = []
    for step in steps:
        body = "".join(getsource(step).splitlines(True)[_tree(step).body[0].lineno - 1 :])
        used = {node.id for node in ast.walk(_tree(step)) if isinstance(node, ast.Name)}
        for name in sorted(used & names_in(step.__code__) & step.__globals__.keys()):
            value, alias = imported(step.__globals__[name]), name
            if meanings.setdefault(name, value) is not value:  # two modules have this name
                alias = f"{step.__module__.split('.')[-1].upper()}_{name}"
                body = re.sub(rf"\b{name}\b", alias, body)
            if value not in steps:
                home = value.__module__ if callable(value) else step.__module__
                home = re.sub(r"^_|(?<=^refimpl\.exact)\..*", "", home)
                imports.setdefault(home, set()).add(name + f" as {alias}" * (alias != name))
        copies.append(f"def {_header(step)}:\n{body}")
    homes = sorted(imports, key=lambda home: (home.startswith("refimpl"), home))
    lines = [f"from {home} import {', '.join(sorted(imports[home]))}\n" for home in homes]
    about = '"""My reading. Delete the steps that you do not change: ours are quicker."""\n'
    head = "\n".join(filter(None, [about, "".join(lines), f'method = "{method}"\n']))
    return "\n\n".join([head, *copies])


def _tree(step: Function) -> Any:
    return ast.parse(getsource(step)).body[0]


def _header(step: Function) -> str:
    """The step's name and parameters, with no types."""
    parameters = _tree(step).args
    for each in parameters.args:
        each.annotation = None
    return f"{step.__name__}({ast.unparse(parameters)})"
