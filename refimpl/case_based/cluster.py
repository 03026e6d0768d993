"""S2, the clustering tree [claim]: split by gain ratio until the clusters are pure or small.

S23's condition is lost; we read it as "no feature is left to split on" [reading].
"""

from collections.abc import Sequence

from refimpl.case_based.gain_ratios import gain_ratios
from refimpl.core.decisions import Check, check, choose, first_rule, largest
from refimpl.core.limits import Budget
from refimpl.core.rows import Rows
from refimpl.core.table import Table
from refimpl.core.tree import Node, Why, is_pure, majority


def default_min_cases(training_rows: int) -> int:
    """min(100, ⌈N/4⌉) [reading]."""
    return min(100, -(-training_rows // 4))


def cluster_tree(table: Table, selected: Sequence[int], min_cases: int) -> Node:
    """S21 to S28. A node's cases are its cluster."""
    budget = Budget("a larger min_cases makes it smaller")

    def grow(cases: Rows, features: Sequence[int], depth: int) -> Node:
        counts = cases.counts
        label = majority(counts)
        stop, checks = first_rule(
            [Check("pure", is_pure(counts)), check("few-cases", len(cases), "<", min_cases)]
        )
        if stop:  # S21, S22
            return Node(counts, label, stop=stop, why=Why(cases, checks))

        scores = gain_ratios(cases, features)  # S24
        candidates = [score for score in scores if score.candidate]
        checks += (Check("no-candidates", not candidates),)
        if not candidates:  # S23
            return Node(counts, label, stop="no-candidates", why=Why(cases, checks, scores))

        choice = choose(candidates, largest("gain_ratio"))  # S25
        split = choice.winner.split
        branches = cases.partition(split.attribute, split.cut)  # S26
        budget.add_children(sum(map(bool, branches)), depth)
        unused = [feature for feature in features if feature != split.attribute]  # S27
        children = [grow(branch, unused, depth + 1) if branch else None for branch in branches]
        why = Why(cases, checks, scores, choice)
        return Node(counts, label, split=split, children=children, why=why)

    return grow(Rows.of(table), selected, 0)
