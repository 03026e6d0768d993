"""The uncertain tree on a table."""

from collections.abc import Sequence
from typing import Any, Self

from refimpl import model
from refimpl.core.flow import Prediction, prediction
from refimpl.core.schema import Schema, Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Contest, Node
from refimpl.exact import Rational
from refimpl.readings import Readings
from refimpl.uncertain.choose import contest
from refimpl.uncertain.flow import flow, training_shares
from refimpl.uncertain.grow import first_offer, grow_tree
from refimpl.uncertain.settings import Settings


class Model(model.Model[Settings, Prediction]):
    """A fitted tree for uncertain attributes."""

    method, record, takes_intervals = "uncertain", Settings, True

    @classmethod
    def learn(cls, table: Table, settings: Settings, steps: Steps) -> Self:
        tree = steps.bind(grow_tree)(*model.Training.of(table, steps), settings)
        return cls(allowing_intervals(table.schema), settings, tree, table, steps)

    @classmethod
    def root_contest(cls, table: Table, settings: Settings, steps: Steps) -> Contest:
        training = model.Training.of(table, steps)
        offer = steps.bind(first_offer)(*training, settings)
        return steps.bind(contest)(training.rows, offer, training.classes, settings.min_mass)

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        arrivals = list(self.steps.bind(flow)(self.tree, values))
        return self.steps.bind(prediction)(arrivals, self.schema.classes)

    def training_shares(self, node: Node) -> Sequence[Rational]:
        """The shares by which a query's missing value goes at this node."""
        return self.steps.bind(training_shares)(node)


def fit(table: object, /, *, reading: Readings = None, **params: Any) -> Model:
    """Fit the uncertain tree. `Settings` describes the parameters."""
    return Model.fit(table, reading, params)


def allowing_intervals(schema: Schema) -> Schema:
    """A query may be uncertain about an attribute whose training values were all plain numbers."""
    attributes = [
        a._replace(kind="uncertain") if a.kind == "numeric" else a for a in schema.attributes
    ]
    return schema.with_attributes(attributes)
