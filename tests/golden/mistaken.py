"""The implementation in doubles, with one mistake edited in.

A mistake is listed in mistakes/*.toml under the name of the case that must catch it. It is a list
of edits, each "module.function", the expression or statement to find there, and its replacement.
"""

import ast
import builtins
import tomllib
from functools import cache, reduce
from operator import add
from pathlib import Path
from types import SimpleNamespace

HERE = Path(__file__).parent
MODULES = ("common", "cost_sensitive", "uncertain", "c45", "case_based", "answers")


def mistakes():
    files = sorted((HERE / "mistakes").glob("*.toml"))
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


def fragment(code):
    (statement,) = ast.parse(code).body
    return statement.value if isinstance(statement, ast.Expr) else statement


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new, self.found = fragment(old), new, False

    def visit(self, node):
        if type(node) is not type(self.old) or ast.dump(node) != ast.dump(self.old):
            return self.generic_visit(node)
        self.found = True
        return fragment(self.new)


def source(module):
    return ast.parse((HERE / "doubles" / f"{module}.py").read_text("utf-8"))


@cache
def compiled(module, edits):
    tree = source(module)
    for where, old, new in edits:
        replace = Replace(old, new)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and f"{module}.{node.name}" == where:
                replace.visit(node)
        if not replace.found:
            raise LookupError(f"{where} has no {old}")
    return compile(tree, module, "exec")


def plain_sum(numbers):
    """From left to right, as in most languages. Python's own sum compensates since 3.12."""
    return reduce(add, numbers, 0)


def solver(edits):
    """A private copy of `doubles.answers.solve` with these edits."""
    own = {m: tuple(tuple(edit) for edit in edits if edit[0].startswith(f"{m}.")) for m in MODULES}
    return loaded({module: compiled(module, own[module]) for module in MODULES})


def loaded(code):
    """The `solve` of a package made of this code for each module."""
    package = SimpleNamespace()

    def load(name, module_globals, module_locals, names, level):
        if level:
            return getattr(package, name) if name else package
        return __import__(name, module_globals, module_locals, names)

    for module in MODULES:
        helpers = vars(package.common) if vars(package) else {}  # An edit may use any of them.
        scope = SimpleNamespace(**helpers)
        scope.__builtins__ = {**vars(builtins), "__import__": load, "sum": plain_sum}
        exec(code[module], vars(scope))
        setattr(package, module, scope)
    return package.answers.solve
