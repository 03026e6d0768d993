"""Pruning [standard]: keep a split, make it a leaf, or raise its heaviest child in its place."""

from refimpl.c45.estimate import estimated_errors
from refimpl.core.decisions import check
from refimpl.core.rows import Rows
from refimpl.core.shares import share_out
from refimpl.core.tree import Node, Why, is_pure, majority

ALLOWANCE = 0.1


def leaf_estimate(rows: Rows, confidence: float) -> float:
    """The estimated errors of a leaf that holds these rows."""
    total, right = sum(rows.masses), max(rows.masses)
    return estimated_errors(total / rows.scale, (total - right) / rows.scale, confidence)


def tree_estimate(node: Node, rows: Rows, confidence: float) -> float:
    """The estimated errors of the subtree's leaves, were it given these rows: its own, or more."""
    if node.split is None:
        return leaf_estimate(rows, confidence)
    if rows.same_as(node.why.rows):
        return sum([leaf_estimate(leaf.why.rows, confidence) for leaf in node.leaves()])
    branches = zip(node.present, share_out(rows, node.split), strict=True)
    return sum([tree_estimate(child, branch, confidence) for child, branch in branches])


def prune(node: Node, confidence: float) -> Node:
    """Prune the children, then take the best of three estimates, leaning to the smaller tree."""
    if node.split is None:
        return node
    node = node.kept([prune(child, confidence) for child in node.present])
    rows = node.why.rows
    heaviest = max(reversed(node.present), key=lambda child: child.weight)

    as_leaf = leaf_estimate(rows, confidence)
    as_tree = tree_estimate(node, rows, confidence)
    as_branch = tree_estimate(heaviest, rows, confidence)
    leaf_over_tree = check("leaf-vs-tree", as_leaf, "≤", as_tree + ALLOWANCE)
    leaf_over_branch = check("leaf-vs-branch", as_leaf, "≤", as_branch + ALLOWANCE)
    branch_over_tree = check("branch-vs-tree", as_branch, "≤", as_tree + ALLOWANCE)
    node = node.kept(node.present, leaf_over_tree, leaf_over_branch, branch_over_tree)

    if leaf_over_tree.holds and leaf_over_branch.holds:
        return node.cut_back("pruned", node.label)
    if branch_over_tree.holds:
        return prune(raised(heaviest, rows, node.label, replaced=node), confidence)
    return node


def raised(node: Node, rows: Rows, parent_label: int, replaced: Node | None = None) -> Node:
    """The same subtree holding these rows, with shares, majorities and reasons found afresh."""
    counts = rows.counts
    label = majority(rows.masses) if rows else parent_label
    why = Why(rows, replaced=replaced, raised_from=node)
    if node.split is None:
        stop = "empty" if not rows else "pure" if is_pure(counts) else "pruned"
        return Node(counts, label, stop=stop, why=why)
    branches = zip(node.present, share_out(rows, node.split), strict=True)
    children = [raised(child, branch, label) for child, branch in branches]
    return Node(counts, label, split=node.split, children=children, why=why)
