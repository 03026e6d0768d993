"""Growing [standard]: split the rows again and again, until a stopping rule holds.

>>> [rule.rule for rule in stopping_rules([2, 1], min_rows=2) if rule.holds]
['few-cases']
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from refimpl.c45.choose import choose_split, many_valued
from refimpl.c45.settings import Settings
from refimpl.c45.splits import NoSplit, Score, nominal_split, numeric_split
from refimpl.core.decisions import Check, check, first_rule
from refimpl.core.information import Counts, is_pure, majority
from refimpl.core.limits import Budget
from refimpl.core.rows import Attributes, Classes, Rows, class_counts, column, known_values
from refimpl.core.shares import share_out
from refimpl.core.tree import Contest, Node, Split, Why
from refimpl.exact import Rational


class Task(NamedTuple):
    """What is the same at every node."""

    attributes: Attributes
    classes: Classes
    settings: Settings
    training_values: Mapping[int, Sequence[Rational]]
    many_valued: set[int]


def task_of(rows: Rows, attributes: Attributes, classes: Classes, settings: Settings) -> Task:
    """The task of learning from these training rows."""
    numeric = [attribute for attribute, values in attributes.items() if values is None]
    known = {attribute: known_values(column(rows, attribute)) for attribute in numeric}
    return Task(attributes, classes, settings, known, many_valued(attributes, len(rows)))


def stopping_rules(counts: Counts, min_rows: Rational) -> list[Check]:
    """Stop at a node that is empty, is pure, or has a weight below 2 × min_rows."""
    return [
        Check("empty", not any(counts)),
        Check("pure", is_pure(counts)),
        check("few-cases", sum(counts), "<", 2 * min_rows),
    ]


def offer(rows: Rows, attribute: int, task: Task) -> Score | NoSplit:
    """The attribute's split of these rows."""
    cells, (min_rows, min_gap, *_) = column(rows, attribute), task.settings
    if (values := task.attributes[attribute]) is not None:
        return nominal_split(attribute, cells, values, task.classes, min_rows)
    known = task.training_values[attribute]
    return numeric_split(attribute, cells, known, task.classes, min_rows, min_gap)


def contest(rows: Rows, task: Task) -> Contest:
    """Every attribute's offer, and the choice among the valid ones."""
    scores = [offer(rows, attribute, task) for attribute in task.attributes]
    valid = [score for score in scores if isinstance(score, Score) and score.valid]
    return Contest(scores, choose_split(valid, task.many_valued) if valid else None)


def best_split(rows: Rows, task: Task) -> Split | None:
    """The winner of the contest, if its gain ratio is above 0."""
    choice = contest(rows, task).choice
    return choice.winner.split if choice and choice.winner.gain_ratio > 0 else None


def grow_tree(training: Rows, task: Task) -> Node:
    """The tree before collapsing and pruning."""
    budget = Budget("a larger min_rows makes it smaller")

    def grow(rows: Rows, parent_label: int, depth: int) -> Node:
        counts = class_counts(rows, task.classes)
        label = majority(counts) if rows else parent_label
        stop, checks = first_rule(stopping_rules(counts, task.settings.min_rows))
        if stop:
            return Node(counts, label, stop=stop, why=Why(rows, checks))

        split = best_split(rows, task)
        why = Why(rows, [*checks, Check("no-candidates", not split)], partial(contest, task=task))
        if not split:
            return Node(counts, label, stop="no-candidates", why=why)

        branches = share_out(rows, split, task.attributes[split.attribute])
        budget.add_children(len(branches), depth)
        children = [grow(branch, label, depth + 1) for branch in branches]
        return Node(counts, label, split=split, children=children, why=why)

    return grow(training, 0, 0)
