"""The little that a tree's text and pictures need to know of each method, in a file named for it.

`fit` imports one of them, so they import little. The derivations are in `show.explain`.
"""

from importlib import import_module
from typing import Any

from refimpl.exact import Rational
from refimpl.methods import AnyModel
from refimpl.show.places import Place


class Method:
    """How one model is shown. The defaults suit a tree down which a query's weight flows."""

    title: str

    def __init__(self, model: Any) -> None:
        self.model = model

    def heading(self) -> list[str]:
        """The lines that `fit` prints above the tree."""
        return []

    def remarks(self, place: Place) -> list[str]:
        """What a tree says of a node, beside its counts and its stop reason."""
        return []

    def ends(self, prediction: Any) -> list[tuple[Place, Rational]]:
        """The nodes at which a query came to rest, each with its part of the query."""
        return [(Place(each.leaf, each.path), each.weight) for each in prediction.arrivals]


def method_of(model: AnyModel) -> Method:
    """The `Method` for this model."""
    method: Method = import_module(f"{__name__}.{model.method.replace('-', '_')}").Shown(model)
    return method
