"""A leaf's class is a score that discounts by depth, and h < k limits the depth, here to 3."""

from typing import Any

from refimpl.core.decisions import Check, check
from refimpl.core.information import Branches, majority, proportions, totals
from refimpl.exact import ratio
from refimpl.uncertain.prune import pruning_rules as usual_rules

method, rule = "uncertain", "uncertain.leaf-label"


def leaf_label(path: Branches) -> int:
    """The class with the largest Σ proportion / 2ʰ, over the nodes h steps above the leaf."""
    upward = enumerate(reversed(path))
    return majority(totals([[ratio(p, 2**h) for p in proportions(node)] for h, node in upward]))


def pruning_rules(*given: Any) -> list[Check]:
    """Stop by support, by purity, or else if depth ≥ 3."""
    return [*usual_rules(*given), check("depth", given[-1], "≥", 3)]
