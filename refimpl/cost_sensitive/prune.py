"""Steps 7 to 9, pre-pruning: three conditions, tried in order once the attribute is chosen [claim].

The claim says that each quantity "reaches" a threshold. The direction of each comparison is a
[reading], and so is the default that any one of them is enough.
"""

from refimpl.core.decisions import Check, Verdict, check, first_rule
from refimpl.cost_sensitive.settings import Settings
from refimpl.exact import Rational, ratio


def support(majority_count: Rational, training_rows: Rational) -> Rational:
    """The node's majority as a part of the whole training set."""
    return ratio(majority_count, training_rows)


def resolved(settings: Settings, classes: int) -> Settings:
    """The default `min_support` is 1/(25·m), where m classes have rows [reading]."""
    if settings.min_support != "auto":
        return settings
    return settings._replace(min_support=ratio(1, 25 * classes))


def pre_prune(
    support: Rational, cost_ratio: Rational, test_cost: Rational, settings: Settings
) -> Verdict:
    """Whether the node becomes a leaf, given its support and its winner's M and T."""
    assert not isinstance(settings.min_support, str)
    conditions = [
        check("support", support, "≤", settings.min_support),
        check("cost-ratio", cost_ratio, "≥", settings.max_cost_ratio),
        check("test-cost", test_cost, "≥", settings.max_test_cost),
    ]
    if settings.prune_when == "any":
        return first_rule(conditions)
    on = [condition for condition in conditions if condition.threshold is not None]
    all_hold = Check("all-conditions", bool(on) and all(condition.holds for condition in on))
    return Verdict(all_hold.rule if all_hold.holds else None, (*conditions, all_hold))
