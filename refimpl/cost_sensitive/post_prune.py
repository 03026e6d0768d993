"""Post-pruning by total cost [extension]: a split must save more than its test costs.

>>> leaf_cost([2, 4], label=1, matrix=[[0, 5], [1, 0]])
3
"""

from refimpl.core.decisions import check
from refimpl.core.information import Counts
from refimpl.core.tree import Node
from refimpl.cost_sensitive.costs import Costs, Matrix
from refimpl.cost_sensitive.labels import cheapest
from refimpl.cost_sensitive.misclassification import mistake_costs
from refimpl.exact import Number


def leaf_cost(counts: Counts, label: int, matrix: Matrix) -> Number:
    """A leaf costs its mistakes, plus one imagined mistake of the worst kind; an empty one, 0."""
    return mistake_costs(counts, matrix)[label] + max(matrix[label]) if any(counts) else 0


def post_prune(
    node: Node, costs: Costs, paid_for: frozenset[int] = frozenset()
) -> tuple[Node, Number]:
    """The subtree, pruned from the bottom up, and its total cost."""
    if node.split is None:
        return node, leaf_cost(node.counts, node.label, costs.matrix)
    attribute = node.split.attribute
    below = [post_prune(child, costs, paid_for | {attribute}) for child in node.present]
    testing = 0 if attribute in paid_for else node.weight * costs.tests[attribute].cost
    as_split = testing + sum(cost for _, cost in below)

    label = cheapest(node.counts, costs.matrix)
    as_leaf = leaf_cost(node.counts, label, costs.matrix)
    no_dearer = check("total-cost", as_leaf, "≤", as_split)
    node = node.kept([child for child, _ in below], no_dearer)
    return (node.cut_back("total-cost", label), as_leaf) if no_dearer.holds else (node, as_split)
