"""The whole classifier [claim]: select features (S1), cluster (S2), retrieve and vote (S3)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from refimpl import model
from refimpl.case_based.case_base import CaseBase, Cluster
from refimpl.case_based.cluster import cluster_tree, contest
from refimpl.case_based.gain_ratios import gain_ratios
from refimpl.case_based.retrieve import descend
from refimpl.case_based.select_features import Selection, select_features
from refimpl.case_based.settings import Settings
from refimpl.case_based.vote import Neighbour, Tally
from refimpl.core.decisions import Choice
from refimpl.core.options import PROGRESS
from refimpl.core.schema import Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Contest, Node, tested_on
from refimpl.exact import Number, Rational


class Prediction(NamedTuple):
    """A class, the `neighbours`' row numbers (nearest first), the `weights` by name, and why."""

    label: str
    neighbours: list[int]
    weights: dict[str, Rational]
    cluster: Cluster
    nearest: Sequence[Neighbour]
    vote: Choice[Tally]

    @property
    def tested(self) -> list[int]:
        """The attributes that were asked for: down to any split that stopped it, then to weigh."""
        node, path, _, weighting = self.cluster
        asked = tested_on((*path, (node, 0)))
        return asked + [feature for feature in weighting.weights if feature not in asked]

    @property
    def distances(self) -> int:
        """How many cases the query was compared with."""
        return len(self.cluster.rows)


class Model(model.Model[Settings, Prediction]):
    """A fitted case-based classifier. It keeps its training table: those rows are the cases."""

    method, record = "case-based", Settings
    table: Table

    def __init__(
        self,
        table: Table,
        settings: Settings,
        tree: Node,
        selection: Selection,
        steps: Steps | None = None,
    ) -> None:
        super().__init__(table.schema, settings, tree, table, steps)
        self.selection = selection

    @classmethod
    def learn(cls, table: Table, settings: Settings, steps: Steps) -> Self:
        rows, features, classes = training = model.Training.of(table, steps)
        selection = s1(training, steps) if settings.select_features else Selection(tuple(features))
        selected = {feature: features[feature] for feature in selection.selected}
        min_cases = settings.min_cases or steps.default_min_cases(len(table))
        tree = steps.bind(cluster_tree)(rows, selected, classes, min_cases)
        return cls(table, settings._replace(min_cases=min_cases), tree, selection, steps)

    @classmethod
    def root_contest(cls, table: Table, settings: Settings, steps: Steps) -> Contest:
        return steps.bind(contest)(*model.Training.of(table, steps))

    def __reduce__(self) -> tuple[Any, ...]:
        """Like a saved model, a pickled one keeps no reasons."""
        selection = Selection(self.selection.selected)
        return Model, (self.table, self.settings, self.tree, selection, self.steps)

    @property
    def selected(self) -> list[str]:
        """The names of the selected features, in column order."""
        return [self.schema.names[feature] for feature in self.selection.selected]

    @cached_property
    def case_base(self) -> CaseBase:
        """The clusters."""
        return CaseBase(self.table, self.steps)

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        base, settings = self.case_base, self.settings
        cluster = base.cluster(
            *self.steps.bind(descend)(self.tree, values), self.selection.selected
        )
        weights = cluster.weighting.weights
        nearest = base.neighbours(values, cluster.rows, weights, settings.p, settings.k)
        choice = base.elect(nearest, settings.vote)
        return Prediction(
            self.schema.classes[choice.winner.label],
            [self.table.row_numbers[neighbour.case] for neighbour in nearest],
            {self.schema.names[feature]: weight for feature, weight in weights.items()},
            cluster,
            nearest,
            choice,
        )


def s1(training: model.Training, steps: Steps) -> Selection:
    """Feature selection on a table's rows."""
    rows, features, classes = training

    def accuracy_of(kept: Sequence[int]) -> Number:
        PROGRESS.get()(f"selecting features: {len(kept):,} of {len(features):,} are left")
        found: Number = steps.accuracy(rows, {f: features[f] for f in kept}, classes)
        return found

    return steps.bind(select_features)(steps.bind(gain_ratios)(*training), accuracy_of)
