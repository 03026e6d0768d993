"""The cost-sensitive tree's stand-ins."""

from operator import mul

from refimpl.core.information import Branches
from refimpl.core.steps import Function
from refimpl.cost_sensitive import misclassification
from refimpl.exact import Number, ratio
from refimpl.fast import shared


def expected_split_cost(plain: Function, branches: Branches, matrix: Branches) -> Number:
    """Each branch's size cancels, which leaves one division for the whole split."""
    filled = [counts for counts in branches if any(counts)]
    cheapest = [min([sum(map(mul, counts, row)) for row in matrix]) for counts in filled]
    return ratio(sum(cheapest), sum(map(sum, filled)))


STAND_INS = {**shared.STAND_INS, misclassification.expected_split_cost: expected_split_cost}
