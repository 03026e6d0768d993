"""C4.5 on a table."""

from collections.abc import Sequence
from typing import Self

from refimpl import model
from refimpl.c45.grow import best_split, contest, task_of
from refimpl.c45.learn import classify, learn
from refimpl.c45.settings import Settings
from refimpl.core.flow import Prediction
from refimpl.core.schema import Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Contest


class Model(model.Model[Settings, Prediction]):
    """A fitted C4.5 tree."""

    method, record = "c45", Settings

    @classmethod
    def learn(cls, table: Table, settings: Settings, steps: Steps) -> Self:
        tree = steps.bind(learn)(*model.Training.of(table, steps), settings)
        return cls(table.schema, settings, tree, table, steps)

    @classmethod
    def root_contest(cls, table: Table, settings: Settings, steps: Steps) -> Contest:
        training = model.Training.of(table, steps)
        task = steps.bind(task_of)(*training, settings)
        held = steps.bind(contest)(training.rows, task)
        return held if steps.bind(best_split)(training.rows, task) else Contest(held.scores)

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        return self.steps.bind(classify)(self.tree, values, self.schema.classes)
