"""Train, test and count. Every figure is an exact fraction."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from refimpl.core.errors import refusing
from refimpl.evaluation import report
from refimpl.evaluation.folds import Progress, Trial
from refimpl.methods import Setup, package, set_up
from refimpl.readings import Readings
lazy from refimpl.evaluation.cost_sensitive import Prices, prices_of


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
    fold_accuracies: list[Fraction]
    readings: list[str]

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
    def recall(self) -> dict[str, Fraction | None]:
        """By class: the part of its rows that got it, or None if it has no rows."""
        return _diagonal_parts(self.classes, self.confusion)

    @property
    def precision(self) -> dict[str, Fraction | None]:
        """By class: the part of the rows that got it which have it, or None if no row got it."""
        return _diagonal_parts(self.classes, list(zip(*self.confusion, strict=True)))

    @property
    def total_cost(self) -> Fraction | None:
        """What a row costs on average, in tests and mistakes together."""
        if self.test_cost is None or self.misclassification_cost is None:
            return None
        return self.test_cost + self.misclassification_cost

    def __repr__(self) -> str:
        return report.as_text(report.of_evaluation(self))

    def _repr_html_(self) -> str:
        return report.as_html(report.of_evaluation(self))


def evaluate(
    method: str,
    table: object,
    /,
    *,
    folds: int | None = None,
    seed: int = 0,
    test: object = None,
    reading: Readings = None,
    progress: Progress | None = None,
    **params: Any,
) -> Evaluation:
    """Measure a method by stratified cross-validation, or on a `test` table.

    There are 10 `folds` by default, or one for each row if there are fewer rows. The table, the
    `reading` and the method's parameters are as for `fit`.
    """
    setup, trial = set_up(method, params, reading), Trial(table, folds, seed, test, progress)
    for each in () if package(method).Model.takes_intervals else trial.tables:
        each.refuse_uncertain(method)
    if not hasattr(setup.settings, "tests"):
        return measure(method, setup, trial, None)
    return measure(method, setup, trial, prices_of(trial, setup.settings, setup.steps))


@refusing()
def measure(name: str, setup: Setup, trial: Trial, prices: Prices | None) -> Evaluation:
    """Run every round of the trial."""
    outcomes: Counter[tuple[str, str]] = Counter()
    nodes, leaves, distances, paid, accuracies = [], [], [], [], []
    trial.progress(name, done := 0, trial.rows)
    for training, queries, classes in trial.rounds():
        model, correct = setup.learn(training, setup.settings, setup.steps), 0
        if model.tree:
            nodes.append(sum(1 for _ in model.tree.walk()))
            leaves.append(len(model.tree.leaves()))
        for given, actual in zip(map(model.predict_values, queries), classes, strict=True):
            outcomes[actual, given.label] += 1
            correct += given.label == actual
            if prices:
                paid.append(prices(given, actual))
            if getattr(given, "distances", None) is not None:
                distances.append(given.distances)
            trial.progress(name, done := done + 1, trial.rows)
        accuracies.append(Fraction(correct, len(classes)))
        del model, given  # or two folds' trees are in memory at once
    confusion = [[outcomes[actual, label] for label in trial.classes] for actual in trial.classes]
    return Evaluation(
        name,
        trial.folds,
        trial.seed if trial.folds else None,
        trial.classes,
        confusion,
        _mean(nodes),
        _mean(leaves),
        _mean(distances),
        _mean([tests for tests, _ in paid]),
        _mean([mistake for _, mistake in paid]),
        accuracies if trial.folds else [],
        [reading.name for reading in setup.steps.readings],
    )


def _diagonal_parts(classes: Sequence[str], rows: Sequence[Sequence[int]]) -> dict[str, Any]:
    parts = [Fraction(row[i], sum(row)) if any(row) else None for i, row in enumerate(rows)]
    return dict(zip(classes, parts, strict=True))


def _mean(amounts: Sequence[Any]) -> Fraction | None:
    return Fraction(sum(amounts), len(amounts)) if amounts else None
