"""In an attribute's expected cost, each branch predicts its majority."""

from refimpl.core.information import Branches, majority, sizes
from refimpl.cost_sensitive.misclassification import mistake_costs
from refimpl.exact import Number, ratio

method, rule = "cost-sensitive", "cost-sensitive.split-cost"


def expected_split_cost(branches: Branches, matrix: Branches) -> Number:
    """Emc(S) = Σᵥ (nᵥ/n)·Emcᵥ(the majority of branch v)"""
    return ratio(sum(mistake_costs(c, matrix)[majority(c)] for c in branches), sum(sizes(branches)))
