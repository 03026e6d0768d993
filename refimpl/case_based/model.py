"""The whole classifier [claim]: select features (S1), cluster (S2), retrieve and vote (S3)."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Unpack

from refimpl import model
from refimpl.case_based.cluster import cluster_tree, default_min_cases
from refimpl.case_based.distance import distances
from refimpl.case_based.retrieve import CaseBase, Cluster
from refimpl.case_based.select_features import Selection, select_features
from refimpl.case_based.settings import Params, Settings
from refimpl.case_based.vote import Neighbour, Tally, nearest, vote
from refimpl.core.collector import collector_paused
from refimpl.core.decisions import Choice
from refimpl.core.parameters import read_settings
from refimpl.core.schema import Value
from refimpl.core.table import Table
from refimpl.core.tree import Node
from refimpl.exact import Rational


class Prediction(NamedTuple):
    """A class, the `neighbours`' row numbers (nearest first), the `weights` by name, and why."""

    label: str
    neighbours: list[int]
    weights: dict[str, Rational]
    cluster: Cluster
    nearest: Sequence[Neighbour]
    vote: Choice[Tally]


class Model(model.Model[Settings, Prediction]):
    """A fitted case-based classifier. It keeps its training table: those rows are the cases."""

    method = "case-based"
    table: Table

    def __init__(self, table: Table, settings: Settings, tree: Node, selection: Selection) -> None:
        super().__init__(table.schema, settings, tree, table)
        self.selection = selection

    @property
    def selected(self) -> list[str]:
        """The names of the selected features, in column order."""
        return [self.schema.names[feature] for feature in self.selection.selected]

    @cached_property
    def case_base(self) -> CaseBase:
        """The clusters."""
        return CaseBase(self.table, self.tree, self.selection.selected)

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        table, settings = self.table, self.settings
        cluster = self.case_base.retrieve(values)
        weights = cluster.weighting.weights
        to_each = distances(table, cluster.cases, values, weights, settings.p)
        neighbours = nearest(cluster.cases, table.labels, to_each, settings.k)
        choice = vote(neighbours, settings.vote)
        return Prediction(
            self.schema.classes[choice.winner.label],
            [table.row_numbers[neighbour.case] for neighbour in neighbours],
            {self.schema.names[feature]: weight for feature, weight in weights.items()},
            cluster,
            neighbours,
            choice,
        )


@collector_paused()
def fit(table: Table, /, **params: Unpack[Params]) -> Model:
    """Fit the case-based classifier. `Settings` describes the parameters."""
    settings = read_settings(Settings, params)
    table.refuse_uncertain(Model.method)
    every_feature = Selection(tuple(range(len(table.columns))))
    selection = select_features(table) if settings.select_features else every_feature
    min_cases = settings.min_cases or default_min_cases(len(table))
    tree = cluster_tree(table, selection.selected, min_cases)
    return Model(table, settings._replace(min_cases=min_cases), tree, selection)
