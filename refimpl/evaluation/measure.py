"""Train, test and count. Every figure is an exact fraction."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from refimpl import methods
from refimpl.core.errors import InvalidData, quoted
from refimpl.core.parameters import read_settings
from refimpl.core.table import Table
from refimpl.evaluation import learners
from refimpl.evaluation.folds import Trial
from refimpl.exact import Rational

if TYPE_CHECKING:
    from refimpl.cost_sensitive.costs import Costs

Progress = Callable[[str, int, int], None]
"""Is told what is being measured, how many rows have been tested, and how many there are."""


class Evaluation(NamedTuple):
    """How one method did. A figure that does not apply to it is None.

    `confusion[actual][predicted]` counts rows, by position in `classes`. `nodes` and `leaves` are
    means over the folds' trees; `distances` and the costs are means over the rows tested. `folds`
    and `seed` are None if a test table was given.
    """

    method: str
    folds: int | None
    seed: int | None
    classes: tuple[str, ...]
    confusion: list[list[int]]
    nodes: Fraction | None
    leaves: Fraction | None
    distances: Fraction | None
    test_cost: Fraction | None
    misclassification_cost: Fraction | None

    @property
    def rows(self) -> int:
        """How many rows were tested."""
        return sum(map(sum, self.confusion))

    @property
    def correct(self) -> int:
        """How many of them got their own class."""
        return sum(row[position] for position, row in enumerate(self.confusion))

    @property
    def accuracy(self) -> Fraction:
        """The part that was correct."""
        return Fraction(self.correct, self.rows)

    @property
    def total_cost(self) -> Fraction | None:
        """What a row costs on average, in tests and mistakes together."""
        if self.test_cost is None or self.misclassification_cost is None:
            return None
        return self.test_cost + self.misclassification_cost


def evaluate(
    method: str,
    table: Table,
    /,
    *,
    folds: int | None = None,
    seed: int = 0,
    test: Table | None = None,
    progress: Progress | None = None,
    **params: Any,
) -> Evaluation:
    """Measure a method by stratified cross-validation, or on a `test` table.

    There are 10 `folds` by default, or one for each row if there are fewer rows. The other
    arguments are the method's parameters.
    """
    read_settings(methods.package(method).Settings, params)
    trial = Trial(table, folds, seed, test)
    if test and method != "uncertain":
        test.refuse_uncertain(method)
    costs = costs_of(trial, params) if method == "cost-sensitive" else None
    return measure(method, learners.method(method, params), trial, costs, progress)


def costs_of(trial: Trial, params: Mapping[str, Any]) -> "Costs":
    """The cost-sensitive tree's costs, over the classes of training and test together."""
    from refimpl.cost_sensitive.costs import cost_matrix, lay_out
    from refimpl.cost_sensitive.settings import Settings

    settings, schema = read_settings(Settings, params), trial.table.schema
    if settings.misclassification and (new := trial.classes[len(schema.classes) :]):
        raise InvalidData(
            f"the test rows have the class {quoted(new[0])} and the training rows do not, "
            "so its mistakes have no cost"
        )
    matrix = cost_matrix(settings.misclassification, trial.classes)
    return lay_out(settings, schema)._replace(matrix=matrix)


def measure(
    name: str,
    learn: learners.Learner,
    trial: Trial,
    costs: "Costs | None" = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Run every round of the trial."""
    outcomes: Counter[tuple[str, str]] = Counter()
    tested: Counter[int] = Counter()
    nodes, leaves, distances, done = [], [], [], 0
    report = progress or (lambda *_: None)
    report(name, done, trial.rows)
    for training, queries, classes in trial.rounds():
        answer, tree = learn(training)
        if tree:
            nodes.append(sum(1 for _ in tree.walk()))
            leaves.append(len(tree.leaves()))
        for given, actual in zip(map(answer, queries), classes, strict=True):
            outcomes[actual, given.label] += 1
            tested.update(given.tested)
            if given.distances is not None:
                distances.append(given.distances)
            report(name, done := done + 1, trial.rows)
        del answer, tree  # or two folds' trees are in memory at once
    confusion = [[outcomes[actual, label] for label in trial.classes] for actual in trial.classes]
    return Evaluation(
        name,
        trial.folds,
        trial.seed if trial.folds else None,
        trial.classes,
        confusion,
        _mean(nodes, len(nodes)) if nodes else None,
        _mean(leaves, len(leaves)) if leaves else None,
        _mean(distances, len(distances)) if distances else None,
        _mean((costs.tests[a].cost * n for a, n in tested.items()), done) if costs else None,
        _mean(_mistakes(confusion, costs), done) if costs else None,
    )


def _mistakes(confusion: Sequence[Sequence[int]], costs: "Costs") -> Iterable[Rational]:
    for actual, row in enumerate(confusion):
        for predicted, count in enumerate(row):
            yield count * costs.matrix[predicted][actual]


def _mean(amounts: Iterable[Rational], count: int) -> Fraction:
    return Fraction(sum(amounts), count)
