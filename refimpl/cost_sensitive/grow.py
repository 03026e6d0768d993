"""Steps 2 to 9 [claim]: grow the tree from the root, pruning as it grows.

>>> from refimpl.cost_sensitive.contest import Costs, Settings, Test, task_of
>>> rows = [([1], "healthy", 1), ([9], "sick", 1)]
>>> costs, settings = Costs([[0, 5], [1, 0]], [Test()]), Settings(min_support=None)
>>> tree = grow_tree(rows, task_of(rows, {0: None}, ["healthy", "sick"], settings, costs))
>>> tree.split.cuts, [(leaf.label, leaf.stop) for leaf in tree.children]
((5,), [(0, 'pure'), (1, 'pure'), (1, 'empty')])
"""

from functools import partial
from typing import Any

from refimpl.core.decisions import Check, first_rule
from refimpl.core.information import Counts, is_pure, majority
from refimpl.core.limits import Budget
from refimpl.core.rows import Rows, class_counts, partition
from refimpl.core.splits import blank_branch
from refimpl.core.tree import Node, Why
from refimpl.cost_sensitive.contest import Task, contest
from refimpl.cost_sensitive.labels import cheapest, leaf_label
from refimpl.cost_sensitive.prune import pre_prune, pruning_conditions, support


def grow_tree(training: Rows, task: Task) -> Node:
    """The tree before any post-pruning."""
    settings, matrix = task.settings, task.costs.matrix
    limits: Any = settings.min_support, settings.max_cost_ratio, settings.max_test_cost
    budget = Budget("a larger min_support makes it smaller")

    def grow(rows: Rows, parent: Counts, blank: bool, paid_for: set[int], depth: int) -> Node:
        counts = class_counts(rows, task.classes)

        def leaf(stop: str, why: Why) -> Node:
            source = counts if rows else parent
            if settings.labels == "cheapest":
                return Node(counts, cheapest(source, matrix), stop=stop, why=why)
            label = leaf_label(source, matrix, stop, blank, task.training)
            return Node(counts, label, stop=stop, why=why)

        # Steps 8.1 and 4.
        stop, checks = first_rule([Check("empty", not rows), Check("pure", is_pure(counts))])
        if stop:
            return leaf(stop, Why(rows, checks))

        # Steps 5 to 7: choose the attribute, if there is any.
        choice = contest(rows, task, paid_for).choice
        checks += (Check("no-candidates", not choice),)
        if not choice:
            return leaf("no-candidates", Why(rows, checks))

        # Step 8: prune, or branch.
        best, supported = choice.winner, support(counts, len(training))
        conditions = pruning_conditions(supported, best.cost_ratio, best.test_cost, *limits)
        stop, tried = pre_prune(conditions, settings.prune_when)
        why = Why(rows, checks + tried, partial(contest, task=task, paid_for=paid_for))
        if stop:
            return leaf(stop, why)

        # Step 9: each of the k + 1 branches grows in turn.
        *branches, last = partition(rows, best.split, task.attributes[best.split.attribute])
        budget.add_children(len(branches) + 1, depth)
        paid = paid_for | {best.split.attribute}
        children = [grow(branch, counts, False, paid, depth + 1) for branch in branches]
        children.append(grow(blank_branch(last), counts, True, paid, depth + 1))
        return Node(counts, majority(counts), split=best.split, children=children, why=why)

    return grow(training, (), False, set(), 0)
