"""The cost-sensitive tree's baseline, and its costs, by which any method can be priced."""

from collections.abc import Callable

from refimpl.core.errors import InvalidData, quoted
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.cost_sensitive import Settings
from refimpl.cost_sensitive.costs import cost_matrix, lay_out
from refimpl.cost_sensitive.labels import cheapest
from refimpl.evaluation.folds import Trial
from refimpl.evaluation.learners import Answer, Baseline
from refimpl.exact import Rational

Prices = Callable[[Answer, str], tuple[Rational, Rational]]
"""Given an answer and the true class: what its tests cost, and what its mistake does."""


def prices_of(trial: Trial, settings: Settings, steps: Steps) -> Prices:
    """The costs, over the classes of training and test together."""
    if settings.misclassification and (new := trial.classes[len(trial.table.schema.classes) :]):
        raise InvalidData(
            f"the test rows have the class {quoted(new[0])} and the training rows do not, "
            "so its mistakes have no cost"
        )
    tests = [test.cost for test in lay_out(settings, trial.table.schema).tests]
    matrix, at = cost_matrix(settings.misclassification, trial.classes), trial.classes.index
    return lambda given, j: (steps.path_cost(given.tested, tests), matrix[at(given.label)][at(j)])


def cheapest_class(table: Table, settings: Settings, _: Steps) -> Baseline:
    """Test nothing, and always give the class whose mistakes cost least."""
    label = cheapest(table.counts, lay_out(settings, table.schema).matrix)
    return Baseline(lambda _: Answer(table.schema.classes[label]))
