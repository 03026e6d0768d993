"""Which small changes to the doubles does the suite miss? `python -m tests.golden.mutants`.

The listed mistakes are the ones that the cases were made for. These are made blindly: each changes
one operator, number or comparison.
"""

import ast
import json
from contextlib import suppress

from refimpl.conformance.cases import load_cases, suite
from refimpl.conformance.compare import first_difference
from tests.golden.mistaken import MODULES, compiled, loaded, source

OPERATORS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult,
    ast.And: ast.Or, ast.Or: ast.And,
}  # fmt: skip
COMPARISONS = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In,
}  # fmt: skip
NAMES = {
    "min": "max", "max": "min", "any": "all", "all": "any",
    "at_most": "below", "below": "at_most",
}  # fmt: skip


def change(node):
    """The field of this node that a mutant alters, and its new value; or None."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in OPERATORS:
            return "op", OPERATORS[type(op)]()
        case ast.UnaryOp(op=ast.USub() | ast.Not()):
            return "op", ast.UAdd()
        case ast.Compare(ops=[first, *rest]) if type(first) in COMPARISONS:
            return "ops", [COMPARISONS[type(first)](), *rest]
        case ast.Constant(value=value) if type(value) in (int, float):
            return "value", value + 1 if value == int(value) else value * 2
        case ast.Name(id=name) if name in NAMES:
            return "id", NAMES[name]
    return None


def mutants(module):
    """Each mutant's line number, what it has there, and its code."""
    tree = source(module)
    for node in list(ast.walk(tree)):
        if found := change(node):
            field, value = found
            kept = getattr(node, field)
            setattr(node, field, value)
            yield node.lineno, ast.unparse(node), compile(tree, module, "exec")
            setattr(node, field, kept)


def survives(code, cases):
    """A crash kills a mutant too. The case that kills one is tried first on the next."""
    with suppress(Exception):
        solve = loaded({module: compiled(module, ()) for module in MODULES} | code)
        for position, case in enumerate(cases):
            if first_difference(case.expected, json.loads(json.dumps(solve(case.request)))):
                cases.insert(0, cases.pop(position))
                return False
        return True
    return False


def main():
    tiers = suite()["default_tiers"]
    cases = [c for c in load_cases() if c.tier in tiers and "error" not in c.expected]
    cases.sort(key=lambda case: case.size)
    assert survives({}, cases), "the doubles must pass before they are changed"
    made = killed = 0
    for module in [name for name in MODULES if name != "answers"]:
        for line, text, code in mutants(module):
            made += 1
            if survives({module: code}, cases):
                print(f"{module}.py:{line}: {text}", flush=True)
            else:
                killed += 1
    print(f"{killed} of {made} mutants killed")


if __name__ == "__main__":
    main()
