"""The class of a leaf.

The claim gives the most common class to a leaf that has no candidates (step 5) or no rows (8.1). It
does not label a pruned leaf or an empty blank branch; ours take the cheapest class [reading].
"""

from typing import NamedTuple

from refimpl.core.decisions import Choice, choose, largest, smallest
from refimpl.core.information import Counts
from refimpl.core.tree import majority
from refimpl.cost_sensitive.costs import Matrix
from refimpl.cost_sensitive.misclassification import expected_costs
from refimpl.exact import Rational


class Label(NamedTuple):
    """A class that a leaf could take, with Emc and its number of rows there."""

    label: int
    expected_cost: Rational
    rows: Rational


def cheapest(counts: Counts, matrix: Matrix) -> Choice[Label]:
    """The least Emc(a); on a tie the larger count, then the earlier class."""
    labels = list(map(Label, range(len(counts)), expected_costs(counts, matrix), counts))
    return choose(labels, smallest("expected_cost"), largest("rows"))


def takes_cheapest(stop: str, labels: str, blank: bool = False) -> bool:
    """Whether a leaf with this reason takes the cheapest class, not the most common one."""
    if stop in ("no-candidates", "empty"):
        return labels == "cheapest" or (blank and stop == "empty")
    return stop != "pure"


def leaf_label(stop: str, counts: Counts, matrix: Matrix, labels: str, blank: bool) -> int:
    """The class of a leaf. For an empty leaf, `counts` are its parent's [reading]."""
    if takes_cheapest(stop, labels, blank):
        return cheapest(counts, matrix).winner.label
    return majority(counts)
