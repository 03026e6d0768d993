"""Source code included by name, and whole files."""

import ast
import csv
import textwrap

from docs.live import ROOT, DocsError
from docs.live.blocks import fenced
from docs.live.show import table

_LANGUAGES = {".py": "python", ".js": "javascript", ".mjs": "javascript", ".csv": "text"}


def source(path, *names):
    """These functions, classes, `Class.method`s or constants of a Python file, without types."""
    code = "\n\n\n".join(untyped(definition(path, name)) for name in names)
    if not code:
        raise DocsError(f"name what to show from {path}, or use `::: file`")
    return fenced(code, "python", title=path)


def file(path):
    """A whole file."""
    suffix = (ROOT / path).suffix
    return fenced(_read(path), _LANGUAGES.get(suffix, suffix[1:] or "text"), title=path)


def data(path):
    """A CSV file, as a table."""
    header, *rows = csv.reader(_read(path).splitlines())
    return f'<div class="data" markdown>\n{table(header, rows)}\n</div>'


def definition(path, name):
    """The text that defines a name."""
    code = _read(path)
    node = ast.parse(code)
    for part in name.split("."):
        found = [child for child in getattr(node, "body", []) if part in _names(child)]
        if not found:
            raise DocsError(f"{path} does not define {name}")
        node = found[-1]
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return textwrap.dedent("\n".join(code.split("\n")[first - 1 : node.end_lineno]))


def untyped(code):
    """The code without its functions' type annotations, as one would type it at a prompt."""
    lines, tree = code.split("\n"), ast.parse(code)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    inside = {node for function in functions for node in ast.walk(function)}
    for node in sorted(inside, key=lambda node: -getattr(node, "lineno", 0)):
        if isinstance(node, ast.AnnAssign) and node.value:
            line = lines[node.lineno - 1].encode()  # the offsets count bytes
            kept = line[: node.target.end_col_offset] + line[node.annotation.end_col_offset :]
            lines[node.lineno - 1] = kept.decode()
        elif isinstance(node, ast.FunctionDef) and node.returns:
            for argument in ast.walk(node.args):
                argument.annotation = None
            arguments = ast.unparse(node.args).replace("'", '"')
            rest = lines[node.returns.end_lineno - 1].encode()[node.returns.end_col_offset :]
            head = f"{' ' * node.col_offset}def {node.name}({arguments}){rest.decode()}"
            lines[node.lineno - 1 : node.returns.end_lineno] = [head]
    return "\n".join(lines)


def _names(node):
    if isinstance(node, ast.Assign):
        return [ast.unparse(target) for target in node.targets]
    if isinstance(node, ast.AnnAssign):
        return [ast.unparse(node.target)]
    return [node.name] if isinstance(node, (ast.FunctionDef, ast.ClassDef)) else []


def _read(path):
    if not (ROOT / path).is_file():
        raise DocsError(f"there is no file {path}")
    return (ROOT / path).read_text(encoding="utf-8")
