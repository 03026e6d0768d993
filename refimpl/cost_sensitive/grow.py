"""Steps 2 to 9 [claim]: grow the tree from the root, pruning as it grows."""

from refimpl.core.decisions import Check, first_rule
from refimpl.core.information import Counts
from refimpl.core.limits import Budget
from refimpl.core.rows import Rows
from refimpl.core.splits import candidates
from refimpl.core.table import Table
from refimpl.core.tree import Node, Why, is_pure, majority
from refimpl.cost_sensitive.choose import Scorer, choose_attribute
from refimpl.cost_sensitive.costs import Costs
from refimpl.cost_sensitive.labels import leaf_label
from refimpl.cost_sensitive.misclassification import largest_split_cost
from refimpl.cost_sensitive.prune import pre_prune, support
from refimpl.cost_sensitive.settings import Settings


def grow_tree(table: Table, settings: Settings, costs: Costs) -> Node:
    """The tree before any post-pruning."""
    root, attributes = Rows.of(table), range(len(table.columns))
    at_root = candidates(root, attributes)
    largest = largest_split_cost((each.branches for each in at_root), costs.matrix)
    scorer = Scorer(settings, costs, largest)
    budget = Budget("a larger min_support makes it smaller")

    def grow(rows: Rows, parent: Counts, paid_for: frozenset[int], depth: int, blank: bool) -> Node:
        counts = rows.counts

        def leaf(stop: str, why: Why) -> Node:
            label = leaf_label(
                stop, counts if rows else parent, costs.matrix, settings.labels, blank
            )
            return Node(counts, label, stop=stop, why=why)

        # Steps 8.1, 4 and 5.
        stop, checks = first_rule([Check("empty", not rows), Check("pure", is_pure(counts))])
        if stop:
            return leaf(stop, Why(rows, checks))
        splits = candidates(rows, attributes) if depth else at_root
        checks += (Check("no-candidates", not splits),)
        if not splits:
            return leaf("no-candidates", Why(rows, checks))

        # Steps 6 and 7: choose the attribute. Step 8: prune, or branch.
        scores = [scorer.score(split, paid_for) for split in splits]
        choice = choose_attribute(scores)
        best = choice.winner
        stop, conditions = pre_prune(
            support(max(counts), len(table)), best.cost_ratio, best.test_cost, settings
        )
        why = Why(rows, checks + conditions, scores, choice)
        if stop:
            return leaf(stop, why)

        # Step 9: each of the k + 1 branches grows in turn.
        branches = rows.partition(best.split.attribute, best.split.cut)
        budget.add_children(len(branches), depth)
        paid_for |= {best.split.attribute}
        children = [
            grow(branch, counts, paid_for, depth + 1, b == len(branches) - 1)
            for b, branch in enumerate(branches)
        ]
        return Node(counts, majority(counts), split=best.split, children=children, why=why)

    return grow(root, (), frozenset(), 0, False)
