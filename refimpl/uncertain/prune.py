"""Step 9, pre-pruning [reading].

The claim applies rules in order, which use a class count, 10% and a threshold of the user's. The
rules themselves are lost.
"""

from collections.abc import Iterator

from refimpl.core.decisions import Check, check
from refimpl.core.information import Counts
from refimpl.exact import ratio
from refimpl.uncertain.merge import support
from refimpl.uncertain.settings import Settings


def pruning_rules(
    counts: Counts, label: int, totals: Counts, settings: Settings
) -> Iterator[Check]:
    """Stop if the node holds a small part of every class, or is nearly all one class."""
    yield check("support", support(counts, totals), "≤", settings.min_support)
    yield check("purity", ratio(counts[label], sum(counts)), "≥", settings.purity)
