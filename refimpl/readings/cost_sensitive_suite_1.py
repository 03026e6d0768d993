"""The rules of suite 1: min_support is 1/50, and an empty blank branch takes a majority."""

from refimpl.core.information import Branches, Counts, majority
from refimpl.cost_sensitive.labels import cheapest, takes_cheapest

method, rule = "cost-sensitive", "cost-sensitive.blank-label"
params = {"min_support": "1/50"}


def leaf_label(counts: Counts, matrix: Branches, stop: str, *_: object) -> int:
    """A pruned leaf takes the cheapest class; any other, the commonest."""
    return cheapest(counts, matrix) if takes_cheapest(stop) else majority(counts)
