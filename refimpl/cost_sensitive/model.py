"""Fitting, and predicting [reading]: the claim ends with the tree, and has no such step."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Unpack

from refimpl import model
from refimpl.core.collector import collector_paused
from refimpl.core.parameters import read_settings
from refimpl.core.schema import Value
from refimpl.core.splits import descend
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path
from refimpl.cost_sensitive.costs import Costs, lay_out
from refimpl.cost_sensitive.grow import grow_tree
from refimpl.cost_sensitive.post_prune import post_prune
from refimpl.cost_sensitive.prune import resolved
from refimpl.cost_sensitive.settings import Params, Settings
from refimpl.exact import Rational


class Prediction(NamedTuple):
    """A class, what its tests cost, and the way to its leaf."""

    label: str
    test_cost: Rational
    path: Path
    leaf: Node


class Model(model.Model[Settings, Prediction]):
    """A fitted cost-sensitive tree."""

    method = "cost-sensitive"

    @cached_property
    def costs(self) -> Costs:
        """The costs by class and by attribute."""
        return lay_out(self.settings, self.schema)

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        path, leaf = descend(self.tree, values)
        return Prediction(self.schema.classes[leaf.label], path_cost(path, self.costs), path, leaf)


@collector_paused()
def fit(table: Table, /, **params: Unpack[Params]) -> Model:
    """Fit the cost-sensitive tree. `Settings` describes the parameters."""
    settings = resolved(read_settings(Settings, params), len(set(table.labels)))
    table.refuse_uncertain(Model.method)
    costs = lay_out(settings, table.schema)
    tree = grow_tree(table, settings, costs)
    if settings.post_prune:
        tree, _ = post_prune(tree, costs)
    return Model(table.schema, settings, tree, table)


def path_cost(path: Path, costs: Costs) -> Rational:
    """The sum of tc over the distinct attributes on the path, also where a value was missing."""
    tested = {node.split.attribute for node, _ in path if node.split}
    return sum(costs.tests[attribute].cost for attribute in tested)
