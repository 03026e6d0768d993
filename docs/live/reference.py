"""Reference material made from the code: commands, functions and parameters."""

import argparse
import ast
import inspect
import re
import textwrap
from functools import reduce

import refimpl
from docs.live import DocsError
from docs.live.blocks import fenced
from docs.live.search import anchor, unsearched
from docs.live.show import table
from docs.live.suite import literal
from refimpl.cli.main import command_parser
from refimpl.cli.reading import add_table_arguments
from refimpl.conformance.cases import rules
from refimpl.core.numerals import show_value
from refimpl.methods import parameters_of

_PROGRAM = "python -m refimpl"


def command(name):
    """A command's description, usage and own options. Groups that commands share are left out."""
    parser = command_parser(name, _PROGRAM)
    usage = fenced(parser.usage % {"prog": parser.prog})
    return "\n\n".join([usage, _prose(parser.description), options(name, shared=False)])


def options(name, *, shared):
    """The options of a command that are, or are not, about reading its table."""
    reading = {action.dest for action in _reading_actions()}
    actions = [
        action
        for action in command_parser(name, _PROGRAM)._actions
        if action.dest != "help" and not action.dest.startswith("param ")
    ]
    rows = [
        _option(action, "table" if shared else name)
        for action in actions
        if (action.dest in reading) == shared
    ]
    return unsearched(table(["Argument", "Meaning"], rows)) if rows else ""


def _option(action, owner):
    """An option's row. Its anchor is its owner and its flag, as in `verify--valid-only`."""
    meaning = (action.help or "").replace("%%", "%")
    flags = sorted(action.option_strings, key=lambda flag: not flag.startswith("--"))
    kind = "Option for reading a table" if owner == "table" else f"Option of {owner}"
    mark = anchor(owner + flags[0], flags, kind, meaning) if flags else ""
    return mark + _spelling(action), _prose(meaning)


def _reading_actions():
    parser = argparse.ArgumentParser()
    add_table_arguments(parser)
    return [action for action in parser._actions if action.option_strings]


def _spelling(action):
    value = action.metavar or (action.dest.upper() if action.nargs != 0 else "")
    flags = [f"`{flag} {value}`".replace(" `", "`") for flag in action.option_strings]
    choices = f"<br><small>{', '.join(action.choices)}</small>" if action.choices else ""
    spelling = ", ".join(flags) or f"`{value}`"
    return spelling.replace("|", "` or `") + choices  # in a table's code, a bar shows its escape


def _prose(text):
    """A docstring or a help text as Markdown: only its `code` and indented blocks are markup."""
    return "\n\n".join(map(_paragraph, text.strip().split("\n\n")))


def _paragraph(text):
    if text.startswith(" "):
        return fenced(textwrap.dedent(text))
    parts = re.split("(`[^`]*`)", text)
    return "".join(part if part.startswith("`") else literal(part) for part in parts)


def api(*names):
    """The signature and docstring of each public name, such as `read_table` or `c45.fit`."""
    return "\n\n".join(map(_entry, names))


def _entry(name):
    try:
        thing = inspect.unwrap(reduce(getattr, name.split("."), refimpl))
    except AttributeError:
        raise DocsError(f"refimpl has no {name}") from None
    signature = fenced(_signature(name, thing), "python")
    return f"### `{name}`\n\n{signature}\n\n{_prose(inspect.getdoc(thing))}"


def _signature(name, thing):
    node = ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]
    returns = f" -> {ast.unparse(node.returns)}" if getattr(node, "returns", None) else ""
    if isinstance(node, ast.ClassDef):
        made = [each for each in node.body if getattr(each, "name", "") == "__init__"]
        fields = [ast.unparse(each) for each in node.body if isinstance(each, ast.AnnAssign)]
        arguments = ast.unparse(made[0].args) if made else ", ".join(fields)
    else:
        arguments = ast.unparse(node.args)
    arguments = re.sub(" ?= ?", " = ", re.sub("^(self|cls), ", "", arguments))
    text = f"{name}({arguments}){returns.replace('Self', 'Model')}"
    unbreakable = re.sub("(?<!,) ", "\N{NO-BREAK SPACE}", text)
    lines = textwrap.fill(unbreakable, 96, subsequent_indent="    ")
    return lines.replace("\N{NO-BREAK SPACE}", " ")


def parameters(method):
    """A method's parameters, with the standing of each."""
    rows = []
    for name, parameter in parameters_of(method).items():
        standing = rules()[f"{method}.param.{name.replace('_', '-')}"].standing
        flag, kind = "--" + name.replace("_", "-"), parameter.rule.kind
        flags = {"table": [], "flag": [flag, "--no" + flag[1:]]}.get(kind, [flag])
        mark = anchor(method + flag, [name, *flags], f"Parameter of {method}", parameter.help)
        rows.append([f"{mark}`{name}`<br>[{standing}]", *parameter_cells(parameter)])
    return unsearched(table(["Parameter", "Default", "Meaning and range"], rows))


def parameter_cells(parameter):
    """A parameter's default, and its meaning and range."""
    meaning = f"{_prose(parameter.help)}<br><small>{_prose(parameter.rule.range)}</small>"
    default, kind = parameter.default, parameter.rule.kind
    if kind == "flag":
        return [str(default).lower(), meaning]
    if default is None or kind == "table":
        return ["off" if kind == "number" else None, meaning]
    return [f"`{default}`" if isinstance(default, str) else show_value(default), meaning]
