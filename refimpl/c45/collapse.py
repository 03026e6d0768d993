"""Collapsing [standard]: a subtree that fits its rows no better than a leaf becomes one.

>>> errors([9, 5]), is_useless([9, 5], leaves=[[6, 2], [3, 3]]).holds
(5, True)
"""

from fractions import Fraction

from refimpl.core.decisions import Check, check
from refimpl.core.information import Branches, Counts
from refimpl.core.tree import Node
from refimpl.exact import Rational

ALLOWANCE = Fraction(1, 1000)


def errors(counts: Counts) -> Rational:
    """The training weight that a leaf with these counts gets wrong."""
    return sum(counts) - max(counts)


def is_useless(counts: Counts, leaves: Branches) -> Check:
    """Collapse a split if its leaves' errors ≥ its own errors as a leaf − 0.001."""
    return check("collapsed", sum(map(errors, leaves)), "≥", errors(counts) - ALLOWANCE)


def collapse(node: Node) -> Node:
    """From the top down, cut back each split whose leaves err as much as it would alone."""
    if node.split is None:
        return node
    useless = is_useless(node.counts, [leaf.counts for leaf in node.leaves()])
    if useless.holds:
        return node.kept(node.present, useless).cut_back("collapsed", node.label)
    return node.kept([collapse(child) for child in node.present], useless)
