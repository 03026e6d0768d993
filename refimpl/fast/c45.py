"""C4.5's stand-ins. Those here are for its scores, and for its passes over a grown tree."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import add
from typing import Any, cast

from refimpl.c45 import collapse, grow, learn, prune, splits
from refimpl.c45.estimate import estimated_errors
from refimpl.c45.prune import tree_estimate
from refimpl.core.cuts import best_cut
from refimpl.core.information import Branches, Counts, sizes, totals
from refimpl.core.rows import Attributes, Classes, Rows, training_rows
from refimpl.core.steps import Function
from refimpl.core.tree import Node, Split
from refimpl.exact import Number, Rational, approximate, on_one_scale, ratio
from refimpl.exact.reals import EPSILON
from refimpl.fast import cuts, screen, shared
from refimpl.fast.cuts import shape
from refimpl.fast.rows import PackedRows, packed_rows

_estimated_errors = lru_cache(maxsize=1 << 14)(estimated_errors)
_cut_penalty = lru_cache(maxsize=1 << 10)(splits.cut_penalty)
_SCORES: dict[Any, splits.Score] = {}


def scored(
    plain: Function, split: Split, branches: Branches, missing: Rational, penalty: Number = 0
) -> splits.Score:
    """Small splits of one shape share their numbers, which then tie at once."""
    if missing or sum(rows := sizes(branches)) > 32:
        return cast(splits.Score, plain(split, branches, missing, penalty))
    if len(_SCORES) > 1 << 12:
        _SCORES.clear()
    # A kept score holds its penalty, so no other number can have that id.
    key = id(penalty), shape(branches), shape([totals(branches)]), shape([rows])
    score = _SCORES.get(key) or _SCORES.setdefault(key, plain(split, branches, missing, penalty))
    return score._replace(split=split, branches=branches)


def leaf_estimate(plain: Function, counts: Counts, confidence: float) -> float:
    masses, scale = (counts, 1) if Fraction not in map(type, counts) else on_one_scale(counts)
    return _estimate(masses, scale, confidence)


def _estimate(masses: Sequence[Any], scale: int, confidence: float) -> float:
    total = sum(masses)
    return _estimated_errors(total / scale, (total - max(masses)) / scale, confidence)


def once(plain: Function, node: Node, *rest: float) -> Any:
    """A node never changes, nor do its fit's settings, so a sum over its leaves is kept."""
    if node.split is None:
        return plain(node, *rest)
    kept, key = vars(node), plain.__name__
    if key not in kept:
        kept[key] = plain(node, *rest)
    return kept[key]


def branch_estimate(plain: Function, node: Node, rows: Rows, task: grow.Task) -> Any:
    """With no missing values, only the rows that are new to the subtree need go down it."""
    if type(rows) is not PackedRows:
        return plain(node, rows, task)
    store, confidence = rows.store, float(task.settings.confidence)
    complete = not any(store.columns[attribute].has_blanks for attribute in task.attributes)

    def estimate(node: Node, rows: PackedRows) -> float:
        if not rows.parts and len(rows.whole) == (0 if complete else node.weight):
            return tree_estimate(node, confidence)
        if node.split is not None:
            return sum(map(estimate, node.present, rows.divided(node.split)))
        masses = list(map(add, rows.masses, node.counts)) if complete else rows.masses
        return _estimate(masses, rows.scale, confidence)

    new = sorted(set(rows.whole).difference(node.why.rows.whole)) if complete else []
    return estimate(node, PackedRows(store, new) if complete else rows)


def hits(plain: Function, tree: Node, rows: Rows, attributes: Attributes, classes: Classes) -> Any:
    """The rows go down together. Those that meet a missing value go on in floats."""
    if type(rows) is not PackedRows:
        return plain(tree, rows, attributes, classes)
    store, right, pending = rows.store, 0, [(tree, rows)]
    while pending:
        node, here = pending.pop()
        if node.split is None:
            right += here.masses[node.label]
            continue
        *branches, without = here.partition(node.split)
        pending += zip(node.present, branches, strict=True)
        chances = {row: [0.0] * len(classes) for row in without.whole}
        error = EPSILON * (_flow(node, without, dict.fromkeys(chances, 1.0), chances) + 2048)
        for row, each in chances.items():
            second, first = sorted([0.0, *each])[-2:]
            if first - second > error:
                right += each.index(first) == store.labels[row]
            else:
                right += plain(tree, PackedRows(store, [row]), attributes, classes)
    return right


def _flow(
    node: Node, rows: PackedRows, weights: dict[int, float], chances: dict[int, list[float]]
) -> int:
    """Add the rows' weights to their chances of each class, and count the leaves reached."""
    if not rows.whole:
        return 0
    if node.split is None:
        for label, part in enumerate(map(approximate, node.proportions)):
            for row in rows.whole if part else ():
                chances[row][label] += weights[row] * part
        return 1
    *branches, without = rows.partition(node.split)
    leaves = 0
    for child, branch in zip(node.present, branches, strict=True):
        below = {row: weights[row] for row in branch.whole}
        if not child.weight:  # an empty leaf has its parent's proportions
            child = Node(node.counts, node.label)
        elif without:
            share = approximate(ratio(child.weight, node.weight))
            below |= {row: weights[row] * share for row in without.whole}
        leaves += _flow(child, PackedRows(rows.store, list(below)), below, chances)
    return leaves


STAND_INS: dict[Function, Function] = {
    **shared.STAND_INS,
    training_rows: packed_rows,
    best_cut: cuts.best_cut,
    grow.best_split: screen.best_split,
    splits.scored: scored,
    splits.cut_penalty: lambda _, possible, weight: _cut_penalty(possible, weight),
    prune.leaf_estimate: leaf_estimate,
    collapse.tree_errors: once,
    tree_estimate: once,
    prune.branch_estimate: branch_estimate,
    learn.hits: hits,
}
