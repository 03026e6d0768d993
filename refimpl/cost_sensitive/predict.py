"""Predicting [reading]: the claim ends with the tree, and has no such step.

>>> path_cost([0, 1, 1], prices=[1, 10, 100])
11
"""

from collections.abc import Sequence

from refimpl.core.schema import Value
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational


def descend(node: Node, values: Sequence[Value]) -> tuple[Path, Node]:
    """Follow a query down to its leaf. A missing value takes the blank branch, the last."""
    path = []
    while node.split is not None:
        branch = node.split.branch(values)
        branch = len(node.children) - 1 if branch is None else branch
        path.append((node, branch))
        node = node.present[branch]
    return tuple(path), node


def path_cost(tested: Sequence[int], prices: Sequence[Rational]) -> Rational:
    """test cost = Σ tc over the distinct attributes on the path, also where a value was missing"""
    return sum(prices[attribute] for attribute in set(tested))
