"""Collapsing [standard]: a subtree that fits its rows no better than a leaf becomes one."""

from fractions import Fraction

from refimpl.core.decisions import check
from refimpl.core.tree import Node
from refimpl.exact import Rational

ALLOWANCE = Fraction(1, 1000)


def errors(node: Node) -> Rational:
    """The training weight that the node gets wrong as a leaf."""
    return node.weight - node.counts[node.label]


def collapse(node: Node) -> Node:
    """From the top down, cut back each split whose leaves err as much as it would alone."""
    if node.split is None:
        return node
    subtree_errors = sum(map(errors, node.leaves()))
    useless = check("collapsed", subtree_errors, "≥", errors(node) - ALLOWANCE)
    if useless.holds:
        return node.kept(node.present, useless).cut_back("collapsed", node.label)
    return node.kept([collapse(child) for child in node.present], useless)
