"""S2, the clustering tree [claim]: split by gain ratio until the clusters are pure or small.

S23's condition is lost; we read it as "no feature is left to split on" [reading].

>>> cases = [([1], "seal", 1), ([2], "seal", 1), ([8], "motor", 1)]
>>> tree = cluster_tree(cases, {0: None}, ["motor", "seal"], min_cases=default_min_cases(8))
>>> tree.split.cuts, [leaf.counts for leaf in tree.leaves()]
((5,), [(0, 2), (1, 0)])
"""

from collections.abc import Sequence
from functools import partial
from math import ceil

from refimpl.case_based.gain_ratios import Score, scores
from refimpl.core.decisions import Check, Choice, check, choose, first_rule, largest
from refimpl.core.information import Counts, is_pure, majority
from refimpl.core.limits import Budget
from refimpl.core.rows import Attributes, Classes, Rows, class_counts, partition
from refimpl.core.tree import Contest, Node, Why
from refimpl.exact import ratio


def default_min_cases(training_rows: int) -> int:
    """min_cases = min(100, ⌈N/4⌉)"""
    return min(100, ceil(ratio(training_rows, 4)))


def cluster_rules(counts: Counts, min_cases: int) -> list[Check]:
    """S21, S22: stop at a cluster that is pure, or has fewer than min_cases."""
    return [Check("pure", is_pure(counts)), check("few-cases", sum(counts), "<", min_cases)]


def contenders(scores: Sequence[Score]) -> list[Score]:
    """S23: a feature takes part if it can divide the cases; with none, stop."""
    return [score for score in scores if score.candidate]


def choose_feature(scores: Sequence[Score]) -> Choice[Score]:
    """S25: the largest gain ratio wins, even 0; the earlier feature on a tie."""
    return choose(scores, largest("gain_ratio"))


def contest(cases: Rows, features: Attributes, classes: Classes) -> Contest:
    """S23 to S25. A numeric feature that has no cut is left out, as it has no branches."""
    every = scores(cases, features, classes)
    running = contenders([s for s in every if s.candidate or features[s.feature] is not None])
    return Contest(every, choose_feature(running) if running else None)


def cluster_tree(training: Rows, selected: Attributes, classes: Classes, min_cases: int) -> Node:
    """S21 to S28. A node's cases are its cluster."""
    budget = Budget("a larger min_cases makes it smaller")

    def grow(cases: Rows, features: Attributes, depth: int) -> Node:
        counts = class_counts(cases, classes)
        stop, checks = first_rule(cluster_rules(counts, min_cases))
        if stop:  # S21, S22
            return Node(counts, majority(counts), stop=stop, why=Why(cases, checks))

        hold = partial(contest, features=features, classes=classes)
        choice = hold(cases).choice  # S24, S25
        why = Why(cases, [*checks, Check("no-candidates", not choice)], hold)
        if not choice:  # S23
            return Node(counts, majority(counts), stop="no-candidates", why=why)

        split = choice.winner.split
        branches = partition(cases, split, features[split.attribute])  # S26
        budget.add_children(sum(map(bool, branches)), depth)
        unused = {f: values for f, values in features.items() if f != split.attribute}  # S27
        children = [grow(branch, unused, depth + 1) if branch else None for branch in branches]
        return Node(counts, majority(counts), split=split, children=children, why=why)

    return grow(training, selected, 0)
