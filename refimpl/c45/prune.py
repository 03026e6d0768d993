"""Pruning [standard]: keep a split, make it a leaf, or raise its heaviest child in its place.

>>> as_leaf = leaf_estimate([15, 1], 0.25)
>>> as_tree = sum(leaf_estimate(leaf, 0.25) for leaf in [[6, 0], [9, 0], [0, 1]])
>>> [each.holds for each in pruning_checks(as_leaf, as_tree, as_branch=as_leaf)]
[True, True, True]
"""

from refimpl.c45.collapse import errors
from refimpl.c45.estimate import estimated_errors
from refimpl.c45.grow import Task
from refimpl.core.decisions import Check, check
from refimpl.core.information import Counts, is_pure, majority
from refimpl.core.rows import Rows, class_counts
from refimpl.core.shares import share_out
from refimpl.core.tree import Node, Why

ALLOWANCE = 0.1


def leaf_estimate(counts: Counts, confidence: float) -> float:
    """The estimated errors of a leaf with these counts."""
    return estimated_errors(float(sum(counts)), float(errors(counts)), confidence)


def pruning_checks(as_leaf: float, as_tree: float, as_branch: float) -> tuple[Check, Check, Check]:
    """A leaf if L is within 0.1 of both T and B; else the branch, if B is within 0.1 of T."""
    return (
        check("leaf-vs-tree", as_leaf, "≤", as_tree + ALLOWANCE),
        check("leaf-vs-branch", as_leaf, "≤", as_branch + ALLOWANCE),
        check("branch-vs-tree", as_branch, "≤", as_tree + ALLOWANCE),
    )


def tree_estimate(node: Node, confidence: float) -> float:
    """The estimated errors of the subtree's leaves."""
    if node.split is None:
        return leaf_estimate(node.counts, confidence)
    return sum(tree_estimate(child, confidence) for child in node.present)


def branch_estimate(node: Node, rows: Rows, task: Task) -> float:
    """The same, were the subtree given these rows, which include its own."""
    if node.split is None:
        return leaf_estimate(class_counts(rows, task.classes), float(task.settings.confidence))
    branches = share_out(rows, node.split, task.attributes[node.split.attribute])
    return sum(branch_estimate(*each, task) for each in zip(node.present, branches, strict=True))


def prune(node: Node, rows: Rows, task: Task) -> Node:
    """Prune the children, then take the best of three estimates, leaning to the smaller tree."""
    if node.split is None:
        return node
    branches = share_out(rows, node.split, task.attributes[node.split.attribute])
    children = [prune(*each, task) for each in zip(node.present, branches, strict=True)]
    heaviest = max(reversed(children), key=lambda child: child.weight)

    confidence = float(task.settings.confidence)
    as_leaf = leaf_estimate(node.counts, confidence)
    as_tree = sum(tree_estimate(child, confidence) for child in children)
    checks = pruning_checks(as_leaf, as_tree, branch_estimate(heaviest, rows, task))
    node = node.kept(children, *checks)

    leaf_over_tree, leaf_over_branch, branch_over_tree = checks
    if leaf_over_tree.holds and leaf_over_branch.holds:
        return node.cut_back("pruned", node.label)
    if branch_over_tree.holds:
        return prune(raised(heaviest, rows, node.label, task, replaced=node), rows, task)
    return node


def raised(
    node: Node, rows: Rows, parent_label: int, task: Task, replaced: Node | None = None
) -> Node:
    """The same subtree holding these rows, with shares, majorities and reasons found afresh."""
    counts = class_counts(rows, task.classes)
    label = majority(counts) if rows else parent_label
    why = Why(rows, replaced=replaced, raised_from=node)
    if node.split is None:
        stop = "empty" if not rows else "pure" if is_pure(counts) else "pruned"
        return Node(counts, label, stop=stop, why=why)
    branches = share_out(rows, node.split, task.attributes[node.split.attribute])
    children = [raised(*each, label, task) for each in zip(node.present, branches, strict=True)]
    return Node(counts, label, split=node.split, children=children, why=why)
