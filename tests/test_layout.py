"""Imports run one way, and reach nothing outside the standard library."""

import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "refimpl"
LAYERS = [
    ["exact"],
    ["core", "toys"],
    ["read", "readings"],
    ["model"],
    ["c45", "cost_sensitive", "case_based", "uncertain"],
    ["fast", "methods"],
    ["saved", "classifier"],
    ["show"],
    ["protocol", "evaluation"],
    ["conformance"],
    ["cli"],
    ["__init__", "__main__"],
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
SIDEWAYS = {("case_based", "c45")}
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))


def imports(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("module", MODULES)
def test_imports(module):
    part = module.split("/")[0].removesuffix(".py")
    # A named reading is run as a user's file is. Nothing imports it, so it may use any method.
    height = HEIGHT["fast" if part == "readings" and "/_" not in module else part]
    for top, *rest in imports(module):
        if top != "refimpl":
            assert top in sys.stdlib_module_names
        elif not rest:  # the public names: for the command line, and for a model to print itself
            assert part == "cli" or module == "model.py"
        elif rest[0] not in (part, "__version__") and (part, rest[0]) not in SIDEWAYS:
            assert HEIGHT[rest[0]] < height


def test_every_public_name_can_be_imported():
    names = {}
    exec("from refimpl import *", names)
    assert {"c45", "read_table", "to_text"} <= names.keys()
