"""Steps 7 to 9, pre-pruning: three conditions, tried in order once the attribute is chosen [claim].

The claim says that each quantity "reaches" a threshold. The direction of each comparison is a
[reading], and so is the default that any one of them is enough.

>>> print(support([2, 1], training_rows=150), default_min_support(classes=2))
1/75 1/50
>>> conditions = pruning_conditions(support([2, 1], 150), 1, 0, default_min_support(2))
>>> pre_prune(conditions).rule, pre_prune(conditions[1:]).rule
('support', None)
"""

from collections.abc import Sequence

from refimpl.core.decisions import Check, Verdict, check, first_rule
from refimpl.core.information import Counts
from refimpl.exact import Number, Rational, ratio


def support(counts: Counts, training_rows: Rational) -> Number:
    """support = the node's majority / all the training rows"""
    return ratio(max(counts), training_rows)


def default_min_support(classes: int) -> Rational:
    """min_support = 1/(25·m), where m classes have rows"""
    return ratio(1, 25 * classes)


def pruning_conditions(
    support: Number,
    cost_ratio: Number,
    test_cost: Number,
    min_support: Rational | None,
    max_cost_ratio: Rational | None = None,
    max_test_cost: Rational | None = None,
) -> list[Check]:
    """Prune on low support, on high M, or on high T.

    A threshold of None is off.
    """
    return [
        check("support", support, "≤", min_support),
        check("cost-ratio", cost_ratio, "≥", max_cost_ratio),
        check("test-cost", test_cost, "≥", max_test_cost),
    ]


def pre_prune(conditions: Sequence[Check], prune_when: str = "any") -> Verdict:
    """Whether the node becomes a leaf: if any condition holds, or if all that are on do."""
    if prune_when == "any":
        return first_rule(conditions)
    on = [condition for condition in conditions if condition.threshold is not None]
    all_hold = Check("all-conditions", bool(on) and all(condition.holds for condition in on))
    return Verdict(all_hold.rule if all_hold.holds else None, (*conditions, all_hold))
