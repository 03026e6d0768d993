"""Fitting, and predicting [standard: DTU]. The claim ends with saving the tree (step 11)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Unpack

from refimpl import model
from refimpl.core.cells import Uncertain
from refimpl.core.collector import collector_paused
from refimpl.core.flow import Arrival, Prediction, prediction
from refimpl.core.parameters import read_settings
from refimpl.core.schema import Schema, Value
from refimpl.core.shares import shares
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational
from refimpl.uncertain.grow import grow_tree
from refimpl.uncertain.settings import Params, Settings
from refimpl.uncertain.values import as_pieces, condition, limits


class Model(model.Model[Settings, Prediction]):
    """A fitted tree for uncertain attributes."""

    method = "uncertain"

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        arrivals = self.flow(self.tree, [as_pieces(value) for value in values])
        return prediction(list(arrivals), self.schema.classes)

    def flow(
        self, node: Node, query: Sequence[Uncertain | None], weight: Rational = 1, path: Path = ()
    ) -> Iterator[Arrival]:
        """Where the query's weight ends up. It goes down as a training row does."""
        if node.split is None:
            yield Arrival(path, node, weight)
            return
        attribute, value = node.split.attribute, query[node.split.attribute]
        parts: Sequence[tuple[int, Rational, Uncertain | None]]
        if value is None:
            parts = [(b, share, None) for b, share in enumerate(self.training_shares(node))]
        else:
            parts = divide(value, node.split.cuts or range(len(node.children) - 1))
        for branch, probability, given in parts:
            if probability:
                below = [*query[:attribute], given, *query[attribute + 1 :]]
                child, way = node.present[branch], (*path, (node, branch))
                yield from self.flow(child, below, weight * probability, way)

    def training_shares(self, node: Node) -> Sequence[Rational]:
        """The shares by which a missing value goes, whether or not a training row had one."""
        if node not in self._shares:
            self._shares[node] = node.shares or shares([child.weight for child in node.present])
        return self._shares[node]

    @cached_property
    def _shares(self) -> dict[Node, Sequence[Rational]]:
        return {}


@collector_paused()
def fit(table: Table, /, **params: Unpack[Params]) -> Model:
    """Fit the uncertain tree. `Settings` describes the parameters."""
    settings = read_settings(Settings, params)
    return Model(allowing_intervals(table.schema), settings, grow_tree(table, settings), table)


def divide(value: Uncertain, cuts: Sequence[Rational]) -> list[tuple[int, Rational, Uncertain]]:
    """Each branch that the value spans, with its probability and the value given that branch."""
    first = bisect_left(cuts, min(piece.lo for piece in value))
    last = bisect_left(cuts, max(piece.hi for piece in value))
    return [(b, *condition(value, *limits(cuts, b))) for b in range(first, last + 1)]


def allowing_intervals(schema: Schema) -> Schema:
    """A query may be uncertain about an attribute whose training values were all plain numbers."""
    attributes = [
        a._replace(kind="uncertain") if a.kind == "numeric" else a for a in schema.attributes
    ]
    return schema.with_attributes(attributes)
