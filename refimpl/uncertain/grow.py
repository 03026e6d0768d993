"""Steps 2 to 10 [claim]: find the cuts, then grow the tree from the root.

>>> from refimpl.uncertain.settings import Settings
>>> rows = [([(0, 4)], "a", 1), ([(4, 6)], "b", 1)]
>>> tree = grow_tree(rows, {0: None}, "ab", Settings())
>>> tree.split, [leaf.stop for leaf in tree.children]
(Split(attribute=0, cuts=(4,)), ['pure', 'pure'])
"""

from collections.abc import Iterator
from functools import partial

from refimpl.core.decisions import Check, first_rule
from refimpl.core.information import Branches, is_pure
from refimpl.core.limits import Budget
from refimpl.core.rows import Attributes, Classes, Rows, class_counts, column
from refimpl.core.tree import Node, Why
from refimpl.uncertain.branches import divide
from refimpl.uncertain.choose import Offer, contest, has_candidate, winner
from refimpl.uncertain.leaves import kept, leaf_label
from refimpl.uncertain.merge import merged_cuts
from refimpl.uncertain.prune import pruning_rules
from refimpl.uncertain.segments import segment_cuts
from refimpl.uncertain.settings import Settings
from refimpl.uncertain.values import Cuts


def first_offer(rows: Rows, attributes: Attributes, classes: Classes, settings: Settings) -> Offer:
    """Step 2, once, before the root. With `binary` it is left to each node."""
    offer: dict[int, Cuts | None] = dict.fromkeys(attributes)
    for attribute, values in attributes.items():
        if values is not None:
            offer[attribute] = range(len(values) - 1)
        elif settings.split == "segments":
            cells = column(rows, attribute)
            offer[attribute] = merged_cuts(cells, segment_cuts(cells), classes, settings.merge)
    return offer


def stopping_rules(
    rows: Rows, path: Branches, offer: Offer, classes: Classes, settings: Settings
) -> Iterator[Check]:
    """The reasons to make a leaf, in order. `path` has the masses from the root to here."""
    totals, masses, depth = path[0], path[-1], len(path) - 1
    yield Check("empty", not any(masses))  # 9.1
    yield Check("pure", is_pure(masses))  # 5 and 9.2
    yield Check("no-candidates", not has_candidate(rows, offer, classes, settings.min_mass))  # 6
    yield from pruning_rules(masses, totals, settings.min_support, settings.purity, depth)  # 9


def grow_tree(rows: Rows, attributes: Attributes, classes: Classes, settings: Settings) -> Node:
    """The finished tree."""
    budget = Budget("a larger min_support makes it smaller, and so may split = binary")

    def grow(rows: Rows, offer: Offer, above: Branches) -> Node:
        path = [*above, masses := class_counts(rows, classes)]
        counts, label = [kept(mass) for mass in masses], leaf_label(path)
        stop, checks = first_rule(stopping_rules(rows, path, offer, classes, settings))
        if stop:
            return Node(counts, label, stop=stop, why=Why(rows, checks))

        split, known, _, shares, *_ = winner(rows, offer, classes, settings.min_mass)  # 7 and 8
        budget.add_children(len(known), len(above))
        branches = divide(rows, split.attribute, split.cuts or range(len(known) - 1), shares)  # 9
        # Fixed cuts can divide a path only once.
        rest = {a: cuts for a, cuts in offer.items() if a != split.attribute or cuts is None}
        children = [grow(branch, rest, path) for branch in branches]  # 10
        again = partial(contest, offer=offer, classes=classes, min_mass=settings.min_mass)
        why = Why(rows, checks, again)
        return Node(counts, label, split=split, children=children, shares=shares, why=why)

    return grow(rows, first_offer(rows, attributes, classes, settings), [])  # 2 and 3
