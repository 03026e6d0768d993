"""Exercises that mark themselves. A page holds only the solution, which is a reading."""

import ast

from docs.live import DocsError
from docs.live.blocks import fenced, folded

FILE = "mine.py"


def command(method):
    """The command that marks a student's file."""
    return f"python -m refimpl verify --method {method} -- python -m refimpl solve --reading {FILE}"


def starter(solution):
    """The solution with `...` in place of each function's body. Its docstring stays."""
    lines = solution.splitlines()
    for node in reversed(ast.parse(solution).body):
        if isinstance(node, ast.FunctionDef):
            if not ast.get_docstring(node):
                raise DocsError(f"the exercise {node.name} needs its formula as a docstring")
            lines[node.body[0].end_lineno : node.end_lineno] = ["    ..."]
    return "\n".join(lines) + "\n"


def exercise(method, solution):
    """The file to complete, the command that marks it, and the folded solution."""
    return "\n\n".join(
        [
            fenced(starter(solution), "python", title=FILE),
            fenced(command(method), "sh"),
            folded("question", "A solution", fenced(solution, "python")),
        ]
    )
