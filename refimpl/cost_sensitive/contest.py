"""Step 6 as a whole: each candidate's g, T, M and f at one node, and the choice among them.

>>> rows = [(["no"], "healthy", 1), (["yes"], "sick", 1)]
>>> attributes, classes = {0: ["no", "yes"]}, ["healthy", "sick"]
>>> task = task_of(rows, attributes, classes, Settings(), Costs([[0, 1], [1, 0]], [Test()]))
>>> best = contest(rows, task).choice.winner
>>> best.average_gain, best.test_cost, best.cost_ratio, best.objective
(0.5, 1, 0, ≈0.207107)
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from refimpl.core.information import Counts, gain
from refimpl.core.rows import Attributes, Classes, Rows, class_counts, column
from refimpl.core.splits import PlainSplit, plain_split
from refimpl.core.tree import Contest, Split
from refimpl.cost_sensitive.average_gain import average_gain
from refimpl.cost_sensitive.choose import choose_attribute, eg2, objective
from refimpl.cost_sensitive.costs import Costs
from refimpl.cost_sensitive.misclassification import (
    cost_ratio,
    expected_split_cost,
    largest_split_cost,
)
from refimpl.cost_sensitive.settings import Settings, Test
from refimpl.cost_sensitive.test_cost import standardized_test_cost, waiting_time
from refimpl.exact import Number, real

PAID = Test(cost=0, wait=0)
"""A numeric attribute may be tested again lower down [extension], and is then free."""


class Task(NamedTuple):
    """What is the same at every node: among it each test's T, and each Emc(S) at the root."""

    attributes: Attributes
    classes: Classes
    settings: Settings
    costs: Costs
    training: Counts
    test_costs: dict[Test, Number]
    at_root: Sequence[Number]


class Score(NamedTuple):
    """One candidate's `test`, then its g, T, Emc(S), Emc_max, M and f."""

    candidate: PlainSplit
    test: Test
    average_gain: Number
    test_cost: Number
    split_cost: Number
    largest_split_cost: Number
    cost_ratio: Number
    objective: Number

    @property
    def split(self) -> Split:
        """The question that this candidate would ask."""
        return self.candidate.split


def test_costs(tests: Sequence[Test]) -> dict[Test, Number]:
    """T for each test, and for one that is paid for. The maxima are over all the attributes."""
    waits = {test: waiting_time(test.wait, test.blocking) for test in [*tests, PAID]}
    largest = max(test.cost for test in waits), max(waits.values())
    return {t: standardized_test_cost(t.cost, waits[t], t.resources, *largest) for t in waits}


def candidates(rows: Rows, attributes: Attributes, classes: Classes) -> list[PlainSplit]:
    """The plain splits of those attributes that can divide the rows."""
    found = [plain_split(column(rows, a), values, classes, a) for a, values in attributes.items()]
    return [split for split in found if split]


def split_costs(splits: Sequence[PlainSplit], costs: Costs) -> list[Number]:
    """Each split's Emc(S), in which the blank branch counts like any other."""
    return [expected_split_cost([*each.branches, each.blank], costs.matrix) for each in splits]


def task_of(
    rows: Rows, attributes: Attributes, classes: Classes, settings: Settings, costs: Costs
) -> Task:
    """The task of learning from these training rows."""
    training, by_test = class_counts(rows, classes), test_costs(costs.tests)
    at_root = split_costs(candidates(rows, attributes, classes), costs)
    return Task(attributes, classes, settings, costs, training, by_test, at_root)


def contest(rows: Rows, task: Task, paid_for: Collection[int] = ()) -> Contest:
    """The candidates' scores, and the choice among them."""
    if not (splits := candidates(rows, task.attributes, task.classes)):
        return Contest()
    at_node = split_costs(splits, task.costs)
    largest = largest_split_cost(task.at_root, at_node)
    scores = []
    for candidate, split_cost in zip(splits, at_node, strict=True):
        (attribute, _), branches, blank, _ = candidate
        test = PAID if attribute in paid_for else task.costs.tests[attribute]
        g = real(average_gain(branches, task.settings.correction, blank, task.training))
        t, m = task.test_costs[test], cost_ratio(split_cost, largest)
        match task.settings.objective:
            case "standardized":
                f = objective(g, t, m)
            case "eg2":
                f = eg2(gain([*branches, blank]), test.cost)
            case _:
                f = gain([*branches, blank])
        scores.append(Score(candidate, test, g, t, split_cost, largest, m, f))
    return Contest(scores, choose_attribute(scores))
