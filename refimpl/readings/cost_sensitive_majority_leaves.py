"""Every leaf takes a majority: an empty one, that of the whole table."""

from refimpl.core.information import Branches, Counts, majority

method, rule = "cost-sensitive", "cost-sensitive.pruned-label"


def leaf_label(counts: Counts, matrix: Branches, stop: str, blank: bool, training: Counts) -> int:
    """An empty leaf takes the commonest class of the whole table; any other, of its own rows."""
    return majority(training if stop == "empty" else counts)
