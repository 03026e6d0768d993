"""The little that trees and predictions need to know of each method, in a file named for it.

`fit` imports one of them, so they import little. The derivations are in `show.explain`.
"""

from importlib import import_module
from typing import Any

from refimpl.core.numerals import show_rounded, write_number
from refimpl.core.tree import Node
from refimpl.exact import Rational
from refimpl.methods import AnyModel
from refimpl.show.places import Place
from refimpl.show.words import PRUNED, STOPPED


class Method:
    """How one model is shown. The defaults suit a tree down which a query's weight flows."""

    name: str
    stopping: tuple[str, ...]
    """The steps that stop a node as it grows."""
    pruning: tuple[str, ...] = ()
    """Those that cut it back later."""

    def __init__(self, model: Any) -> None:
        self.model, self.title = model, f"{self.name} for {model.schema.target}"

    def heading(self) -> list[str]:
        """The lines that `fit` prints above the tree."""
        return []

    def reason(self, node: Node) -> str:
        """Why a leaf is one, where its counts do not say so. A replaced rule is only named."""
        stop, rules = node.stop or "", (*self.stopping, *self.pruning)
        if stop not in ("", "empty", "pure") and self.model.steps.replaced.keys() & rules:
            return f"{'pruned: ' * (stop in PRUNED)}the rule {stop}"
        return f"pruned: {PRUNED[stop]}" if stop in PRUNED else STOPPED.get(stop, "")

    def remarks(self, place: Place) -> list[str]:
        """What a tree says of a node, beside its counts and its stop reason."""
        return []

    def ends(self, prediction: Any) -> list[tuple[Place, Rational]]:
        """The nodes at which a query came to rest, each with its part of the query."""
        return [(Place(each.leaf, each.path), each.weight) for each in prediction.arrivals]

    def columns(self) -> list[str]:
        """What `predict` prints beside each class."""
        return [f"P({name})" for name in self.model.schema.classes]

    def cells(self, prediction: Any) -> list[str]:
        """Those columns for one prediction."""
        return [show_rounded(p, 10) if p else "0" for p in prediction.probabilities.values()]

    def record(self, prediction: Any) -> dict[str, Any]:
        """The same for JSON."""
        return {"probabilities": {c: write_number(p) for c, p in prediction.probabilities.items()}}


def method_of(model: AnyModel) -> Method:
    """The `Method` for this model."""
    method: Method = import_module(f"{__name__}.{model.method.replace('-', '_')}").Shown(model)
    return method
