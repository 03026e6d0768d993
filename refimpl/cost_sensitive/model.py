"""The cost-sensitive tree on a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from refimpl import model
from refimpl.core.schema import Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Contest, Node, Path, tested_on
from refimpl.cost_sensitive.contest import contest, task_of
from refimpl.cost_sensitive.costs import lay_out
from refimpl.cost_sensitive.grow import grow_tree
from refimpl.cost_sensitive.post_prune import post_prune
from refimpl.cost_sensitive.predict import descend
from refimpl.cost_sensitive.settings import Settings
from refimpl.exact import Rational


class Prediction(NamedTuple):
    """A class, what its tests cost, and the way to its leaf."""

    label: str
    test_cost: Rational
    path: Path
    leaf: Node

    @property
    def tested(self) -> list[int]:
        """The attributes that were asked for."""
        return tested_on(self.path)


class Model(model.Model[Settings, Prediction]):
    """A fitted cost-sensitive tree."""

    method, record = "cost-sensitive", Settings

    def __init__(self, *parts: Any, **named: Any) -> None:
        super().__init__(*parts, **named)
        self.costs = lay_out(self.settings, self.schema)

    @classmethod
    def learn(cls, table: Table, settings: Settings, steps: Steps) -> Self:
        tests = {name: t for name, t in settings.tests.items() if name not in table.schema.ignored}
        settings = resolved(settings._replace(tests=tests), len(set(table.labels)), steps)
        training, costs = model.Training.of(table, steps), lay_out(settings, table.schema)
        tree = steps.bind(grow_tree)(training.rows, steps.bind(task_of)(*training, settings, costs))
        if settings.post_prune:
            tree, _ = steps.bind(post_prune)(tree, costs)
        return cls(table.schema, settings, tree, table, steps)

    @classmethod
    def root_contest(cls, table: Table, settings: Settings, steps: Steps) -> Contest:
        training, costs = model.Training.of(table, steps), lay_out(settings, table.schema)
        return steps.bind(contest)(training.rows, steps.bind(task_of)(*training, settings, costs))

    def predict_values(self, values: Sequence[Value]) -> Prediction:
        path, leaf = descend(self.tree, values)
        cost = self.steps.path_cost(tested_on(path), [test.cost for test in self.costs.tests])
        return Prediction(self.schema.classes[leaf.label], cost, path, leaf)


def resolved(settings: Settings, classes: int, steps: Steps) -> Settings:
    """The settings with `min_support` worked out, given how many classes have rows."""
    if settings.min_support != "auto":
        return settings
    return settings._replace(min_support=steps.default_min_support(classes))
