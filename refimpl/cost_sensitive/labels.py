"""The class of a leaf.

The claim gives the most common class to a leaf that has no candidates (step 5) or no rows (8.1). It
does not label a pruned leaf or an empty blank branch; ours take the cheapest class [reading].

>>> matrix = [[0, 5], [1, 0]]
>>> leaf_label([8, 4], matrix, "no-candidates"), leaf_label([8, 4], matrix, "support")
(0, 1)
>>> leaf_label([8, 4], matrix, "empty"), leaf_label([8, 4], matrix, "empty", blank=True)
(0, 1)
"""

from typing import NamedTuple

from refimpl.core.decisions import Choice, choose, largest, smallest
from refimpl.core.information import Counts, majority
from refimpl.cost_sensitive.costs import Matrix
from refimpl.cost_sensitive.misclassification import expected_costs
from refimpl.exact import Rational


class Label(NamedTuple):
    """A class that a leaf could take, with Emc and its number of rows there."""

    label: int
    expected_cost: Rational
    rows: Rational


def label_contest(counts: Counts, matrix: Matrix) -> Choice[Label]:
    """The least Emc(a); on a tie the larger count, then the earlier class."""
    labels = list(map(Label, range(len(counts)), expected_costs(counts, matrix), counts))
    return choose(labels, smallest("expected_cost"), largest("rows"))


def cheapest(counts: Counts, matrix: Matrix) -> int:
    """The cheapest class has the least Emc(a); on a tie the larger count, then the earlier."""
    return label_contest(counts, matrix).winner.label


def takes_cheapest(stop: str, blank: bool = False) -> bool:
    """Whether a leaf with this reason takes the cheapest class, not the most common one."""
    return blank if stop == "empty" else stop not in ("pure", "no-candidates")


def leaf_label(
    counts: Counts, matrix: Matrix, stop: str, blank: bool = False, training: Counts = ()
) -> int:
    """A pruned leaf and an empty blank branch take the cheapest class; any other, the commonest.

    For an empty leaf, `counts` are its parent's. We do not use the whole table's, `training`.
    """
    return cheapest(counts, matrix) if takes_cheapest(stop, blank) else majority(counts)
