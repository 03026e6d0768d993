"""Steps 3 to 10 [claim]: grow the tree from the root.

A leaf takes its majority class, and an empty leaf its parent's: our [reading] of 9.1 and 9.2, whose
formulas are lost.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from refimpl.core.decisions import Check, first_rule
from refimpl.core.limits import Budget
from refimpl.core.table import Table
from refimpl.core.tree import Node, Why, is_pure, majority
from refimpl.uncertain.candidates import Candidate, Candidates
from refimpl.uncertain.choose import choose_attribute
from refimpl.uncertain.prune import pruning_rules
from refimpl.uncertain.sample import Sample
from refimpl.uncertain.settings import Settings


def grow_tree(table: Table, settings: Settings) -> Node:
    """The finished tree."""
    candidates = Candidates(table, settings)
    budget = Budget("a larger min_support makes it smaller, and so may split = binary")

    def grow(sample: Sample, attributes: Sequence[int], parent_label: int, depth: int) -> Node:
        counts = sample.counts
        label = majority(counts) if any(counts) else parent_label
        search = candidates.at(sample, attributes)
        found: list[Candidate] = []

        def stopping_rules() -> Iterator[Check]:
            yield Check("empty", not any(counts))  # 9.1
            yield Check("pure", is_pure(counts))  # 5 and 9.2
            found.extend(islice(search, 1))
            yield Check("no-candidates", not found)  # 6
            yield from pruning_rules(counts, label, candidates.root.counts, settings)  # 9

        stop, checks = first_rule(stopping_rules())
        if stop:
            return Node(counts, label, stop=stop, why=Why(sample, checks))

        scores = [candidate() for candidate in chain(found, search)]  # 7
        choice = choose_attribute(scores)
        split, division = choice.winner.split, choice.winner.division  # 8
        budget.add_children(len(division.cuts) + 1, depth)
        if split.attribute in candidates.fixed:  # below here, all its mass is in one branch
            attributes = [attribute for attribute in attributes if attribute != split.attribute]
        children = [grow(child, attributes, label, depth + 1) for child in division.children()]
        why = Why(sample, checks, scores, choice)
        return Node(counts, label, split=split, children=children, shares=division.shares, why=why)

    return grow(candidates.root, range(len(table.columns)), 0, 0)
