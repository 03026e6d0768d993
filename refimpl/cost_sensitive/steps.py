"""The steps of the cost-sensitive tree that a reading may replace."""

from refimpl.core import standard
from refimpl.core.splits import blank_branch, midpoint
from refimpl.core.steps import Catalogue, Must
from refimpl.cost_sensitive.average_gain import average_gain, number_of_values, prior_entropy
from refimpl.cost_sensitive.choose import choose_attribute, eg2, objective
from refimpl.cost_sensitive.labels import cheapest, leaf_label
from refimpl.cost_sensitive.misclassification import (
    cost_ratio,
    expected_costs,
    expected_split_cost,
    largest_split_cost,
)
from refimpl.cost_sensitive.post_prune import leaf_cost
from refimpl.cost_sensitive.predict import path_cost
from refimpl.cost_sensitive.prune import default_min_support, pre_prune, pruning_conditions, support
from refimpl.cost_sensitive.test_cost import standardized_test_cost, total_test_cost, waiting_time

CATALOGUE: Catalogue = {
    **standard.INFORMATION,
    **standard.CUTS,
    midpoint: standard.A_CUT,
    blank_branch: standard.SOME_OF_THEM,
    number_of_values: Must("a whole number above 0", lambda k, _: k > 0),
    prior_entropy: None,
    average_gain: None,
    waiting_time: standard.NOT_NEGATIVE,
    total_test_cost: None,
    standardized_test_cost: standard.NOT_NEGATIVE,
    expected_costs: Must("a fraction for each class", lambda e, c, _: len(e) == len(c)),
    expected_split_cost: standard.NOT_NEGATIVE,
    largest_split_cost: standard.NOT_NEGATIVE,
    cost_ratio: standard.NOT_NEGATIVE,
    objective: None,
    eg2: None,
    choose_attribute: standard.A_CHOICE,
    support: None,
    default_min_support: Must("a fraction from 0 to 1", lambda part, _: 0 <= part <= 1),
    pruning_conditions: None,
    pre_prune: None,
    cheapest: standard.A_CLASS,
    leaf_label: standard.A_CLASS,
    leaf_cost: None,
    path_cost: None,
}
