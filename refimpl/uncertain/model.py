"""The uncertain tree on a table."""

from collections.abc import Sequence
from typing import Self

from refimpl import model
from refimpl.core.flow import Prediction, prediction
from refimpl.core.schema import Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Contest
from refimpl.uncertain.choose import contest
from refimpl.uncertain.flow import flow
from refimpl.uncertain.grow import first_offer, grow_tree
from refimpl.uncertain.settings import Settings


class Model(model.Model[Settings, Prediction]):
    """A fitted tree for uncertain attributes."""

    method, record, takes_intervals = "uncertain", Settings, True

    @classmethod
    def learn(cls, table: Table, settings: Settings, steps: Steps) -> Self:
        tree = steps.bind(grow_tree)(*model.Training.of(table, steps), settings)
        return cls(table.schema, settings, tree, table, steps)

    @classmethod
    def root_contest(cls, table: Table, settings: Settings, steps: Steps) -> Contest:
        training = model.Training.of(table, steps)
        offer = steps.bind(first_offer)(*training, settings)
        return steps.bind(contest)(training.rows, offer, training.classes, settings.min_mass)

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        arrivals = list(self.steps.bind(flow)(self.tree, values))
        return self.steps.bind(prediction)(arrivals, self.schema.classes)
