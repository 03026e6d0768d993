"""Fitting and predicting [standard]: grow, collapse, prune; then let a query flow down."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from refimpl import model
from refimpl.c45.collapse import collapse
from refimpl.c45.grow import grow_tree
from refimpl.c45.prune import prune
from refimpl.c45.settings import Params, Settings
from refimpl.core.collector import collector_paused
from refimpl.core.flow import Arrival, Prediction, prediction
from refimpl.core.parameters import read_settings
from refimpl.core.schema import Value
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational, ratio


class Model(model.Model[Settings, Prediction]):
    """A fitted C4.5 tree."""

    method = "c45"

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        return prediction(list(flow(self.tree, values)), self.schema.classes)

    def training_hits(self) -> int:
        """How many of its training rows a freshly fitted tree predicts rightly."""
        table, hits, shared_out = self.tree.why.rows.table, 0, set()
        for leaf in self.tree.leaves():
            # A row that reached its leaf whole met no missing value, and gets that leaf's label.
            hits += [table.labels[row] for row in leaf.why.rows.whole].count(leaf.label)
            shared_out |= {row for row, _ in leaf.why.rows.parts}
        for row in shared_out:
            predicted = self.predict_values(table.values(row)).label
            hits += predicted == self.schema.classes[table.labels[row]]
        return hits


@collector_paused()
def fit(table: Table, /, **params: Unpack[Params]) -> Model:
    """Fit C4.5. `Settings` describes the parameters."""
    settings = read_settings(Settings, params)
    table.refuse_uncertain(Model.method)
    tree = collapse(grow_tree(table, settings))
    if settings.prune:
        tree = prune(tree, float(settings.confidence))
    return Model(table.schema, settings, tree, table)


def flow(
    node: Node, values: Sequence[Value], weight: Rational = 1, path: Path = ()
) -> Iterator[Arrival]:
    """Where the query's weight ends up. A missing value goes by each child's part of the weight."""
    while node.split is not None and (branch := node.split.branch(values)) is not None:
        node, path = node.present[branch], (*path, (node, branch))
    if node.split is None:
        yield Arrival(path, node, weight)
    for branch, child in enumerate(node.present):
        if child.weight:
            part = weight * ratio(child.weight, node.weight)
            yield from flow(child, values, part, (*path, (node, branch)))
