"""What the protocol knows about each method, in a file named for it. Each has:

- `OPS`, the requests for its own single steps;
- `scores(score, steps)`, a candidate's numbers by name, or None if it takes no part;
- `details(prediction)`, what a prediction has besides its label;
- `model_of(request, steps)`, if it can predict from a given tree.
"""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from refimpl.core.steps import Steps

TABLE = ("attributes", "classes", "rows")
NODE = ("counts", "totals", "total")


class Op(NamedTuple):
    """What answers a request, and the fields that it takes besides `op`, `method` and `params`."""

    answer: Callable[[Any, Steps], dict[str, Any]]
    fields: tuple[str, ...]


def about(method: str) -> ModuleType:
    """The method's file."""
    return import_module(f"{__name__}.{method.replace('-', '_')}")
