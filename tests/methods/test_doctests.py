"""Each step module shows how to call it on plain values, in a doctest that pytest runs."""

import doctest
import re
from importlib import import_module
from pkgutil import iter_modules

import pytest

from refimpl.core.steps import METHODS, catalogue_of

NO_STEPS = {"model", "settings", "steps", "case_base"}
"""These join the steps to a table and its parameters."""


def step_modules(method):
    """The method's own, and those in core/ that hold one of its replaceable steps."""
    package = import_module(f"refimpl.{method.replace('-', '_')}")
    own = {each.name for each in iter_modules(package.__path__)} - NO_STEPS
    shared = {step.__module__ for step in catalogue_of(method)}
    return {f"{package.__name__}.{name}" for name in own} | shared


@pytest.mark.parametrize("name", sorted(set().union(*map(step_modules, METHODS))))
def test_a_step_module_has_a_doctest_on_plain_values(name):
    module = import_module(name)
    examples = [each for test in doctest.DocTestFinder().find(module) for each in test.examples]
    own = {key for key, each in vars(module).items() if getattr(each, "__module__", "") == name}
    called = set(re.findall(r"(\w+)\(", "".join(each.source for each in examples)))
    assert any(each.want for each in examples)
    assert called & own
    assert not called & {"Table", "read_table", "fit"}
