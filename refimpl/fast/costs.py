"""The expected cost of a split in integers."""

from operator import mul

from refimpl.core.information import Branches
from refimpl.core.steps import Function
from refimpl.exact import Number, ratio


def expected_split_cost(plain: Function, branches: Branches, matrix: Branches) -> Number:
    """Each branch's size cancels, which leaves one division for the whole split."""
    filled = [counts for counts in branches if any(counts)]
    cheapest = [min([sum(map(mul, counts, row)) for row in matrix]) for counts in filled]
    return ratio(sum(cheapest), sum(map(sum, filled)))
