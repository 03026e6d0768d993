"""Step 9, pre-pruning [reading].

The claim applies rules in order, which use a class's count, 10% and a threshold of the user's. The
rules themselves are lost.

>>> for rule, holds, value, *_ in pruning_rules([3, 1], [30, 5], 0.1, 0.75):
...     print(rule, value, holds)
support 1/5 False
purity 3/4 True
"""

from refimpl.core.decisions import Check, check
from refimpl.core.information import Counts
from refimpl.exact import Number, Rational, ratio
from refimpl.uncertain.merge import support

Threshold = Rational | None


def node_support(masses: Counts, totals: Counts) -> Number:
    """A node's support is found just as a segment's is in merging."""
    return support(masses, totals)


def pruning_rules(
    masses: Counts, totals: Counts, min_support: Threshold, purity: Threshold, depth: int = 0
) -> list[Check]:
    """Stop if support ≤ min_support, or else if the largest mass / all the mass ≥ purity."""
    return [
        check("support", node_support(masses, totals), "≤", min_support),
        check("purity", ratio(max(masses), sum(masses)), "≥", purity),
    ]
