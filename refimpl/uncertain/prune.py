"""Step 9, pre-pruning [reading].

The claim applies rules in order, which use a class count, 10% and a threshold of the user's. The
rules themselves are lost.
"""

from collections.abc import Iterator

from refimpl.core.decisions import Check, check
from refimpl.core.information import Counts
from refimpl.exact import ratio
from refimpl.uncertain.settings import Settings


def pruning_rules(
    counts: Counts, label: int, training_rows: int, settings: Settings
) -> Iterator[Check]:
    """Stop if the majority class is a small part of all rows, or nearly all of this node."""
    yield check("support", ratio(counts[label], training_rows), "≤", settings.min_support)
    yield check("purity", ratio(counts[label], sum(counts)), "≥", settings.purity)
