"""Collapsing [standard]: a subtree that fits its rows no better than a leaf becomes one.

>>> errors([9, 5]), is_useless(as_leaf=5, as_tree=errors([6, 2]) + errors([3, 3])).holds
(5, True)
"""

from fractions import Fraction

from refimpl.core.decisions import Check, check
from refimpl.core.information import Counts
from refimpl.core.tree import Node
from refimpl.exact import Rational

ALLOWANCE = Fraction(1, 1000)


def errors(counts: Counts) -> Rational:
    """The training weight that a leaf with these counts gets wrong."""
    return sum(counts) - max(counts)


def tree_errors(node: Node) -> Rational:
    """The same for all the leaves of a subtree."""
    return sum(map(tree_errors, node.present)) if node.split else errors(node.counts)


def is_useless(as_leaf: Rational, as_tree: Rational) -> Check:
    """Collapse a split if its leaves' errors ≥ its own errors as a leaf − 0.001."""
    return check("collapsed", as_tree, "≥", as_leaf - ALLOWANCE)


def collapse(node: Node) -> Node:
    """From the top down, cut back each split whose leaves err as much as it would alone."""
    if node.split is None:
        return node
    useless = is_useless(errors(node.counts), tree_errors(node))
    if useless.holds:
        return node.kept(node.present, useless).cut_back("collapsed", node.label)
    return node.kept([collapse(child) for child in node.present], useless)
