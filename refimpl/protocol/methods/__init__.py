"""What the protocol knows about each method, in a file named for it. Each has:

- `OPS`, the requests for its own single steps;
- `scores(score, steps)`, a candidate's numbers by name, or None if it takes no part;
- `details(prediction)`, what a prediction has besides its label;
- `TREES`, their `Shape`, if it can predict from a given one.
"""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from refimpl.core.steps import Steps

TABLE = ("attributes", "classes", "rows")
NODE = ("counts", "totals", "total")

Op = tuple[Callable[[Any, Steps], dict[str, Any]], tuple[str, ...]]
"""What answers a request, and the fields that it takes besides `op`, `method` and `params`."""


class Shape(NamedTuple):
    """How a method's trees differ. Without `stated_labels`, a leaf has its most probable class."""

    blank_branch: bool = False
    many_cuts: bool = False
    stated_labels: bool = False


def about(method: str) -> ModuleType:
    """The method's file."""
    return import_module(f"{__name__}.{method.replace('-', '_')}")
