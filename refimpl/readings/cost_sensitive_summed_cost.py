"""In an attribute's expected cost, the costs of all possible predictions are summed."""

from refimpl.core.information import Branches, totals
from refimpl.cost_sensitive.misclassification import expected_costs
from refimpl.exact import Number

method, rule = "cost-sensitive", "cost-sensitive.split-cost"


def expected_split_cost(branches: Branches, matrix: Branches) -> Number:
    """Emc(S) = Σᵥ (nᵥ/n)·Σₐ Emcᵥ(a), which is Σₐ Emc(a) whatever the split"""
    return sum(expected_costs(totals(branches), matrix))
