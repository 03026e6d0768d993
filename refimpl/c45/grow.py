"""Growing [standard]: split the rows again and again, until a stopping rule holds."""

from collections.abc import Iterator

from refimpl.c45.choose import choose_split, many_valued
from refimpl.c45.settings import Settings
from refimpl.c45.splits import score
from refimpl.core.decisions import Check, check, first_rule
from refimpl.core.information import Counts
from refimpl.core.limits import Budget
from refimpl.core.rows import Rows
from refimpl.core.shares import share_out
from refimpl.core.table import Table
from refimpl.core.tree import Node, Why, is_pure, majority


def stopping_rules(counts: Counts, settings: Settings) -> Iterator[Check]:
    """The reasons not to look for a split at all, in order."""
    yield Check("empty", not any(counts))
    yield Check("pure", is_pure(counts))
    yield check("few-cases", sum(counts), "<", 2 * settings.min_rows)


def grow_tree(table: Table, settings: Settings) -> Node:
    """The tree before collapsing and pruning."""
    attributes = range(len(table.columns))
    left_out = many_valued(table)
    budget = Budget("a larger min_rows makes it smaller")

    def grow(rows: Rows, parent_label: int, depth: int) -> Node:
        counts = rows.counts
        label = majority(rows.masses) if rows else parent_label
        stop, checks = first_rule(stopping_rules(counts, settings))
        if stop:
            return Node(counts, label, stop=stop, why=Why(rows, checks))

        scores = [score(rows, attribute, settings) for attribute in attributes]
        choice = choose_split(scores, left_out)
        no_winner = choice is None or choice.winner.gain_ratio <= 0
        why = Why(rows, (*checks, Check("no-candidates", no_winner)), scores, choice)
        if choice is None or no_winner:
            return Node(counts, label, stop="no-candidates", why=why)

        branches = share_out(rows, choice.winner.split)
        budget.add_children(len(branches), depth)
        children = [grow(branch, label, depth + 1) for branch in branches]
        return Node(counts, label, split=choice.winner.split, children=children, why=why)

    return grow(Rows.of(table), 0, 0)
