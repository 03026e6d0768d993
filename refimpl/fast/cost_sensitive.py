"""The cost-sensitive tree's stand-ins."""

from operator import mul

from refimpl.core.cuts import best_cut
from refimpl.core.information import Branches
from refimpl.core.rows import training_rows
from refimpl.core.steps import Function
from refimpl.cost_sensitive import misclassification
from refimpl.exact import Number, ratio
from refimpl.fast import cuts, shared
from refimpl.fast.rows import packed_rows


def expected_split_cost(plain: Function, branches: Branches, matrix: Branches) -> Number:
    """Each branch's size cancels, which leaves one division for the whole split."""
    filled = [counts for counts in branches if any(counts)]
    cheapest = [min([sum(map(mul, counts, row)) for row in matrix]) for counts in filled]
    return ratio(sum(cheapest), sum(map(sum, filled)))


STAND_INS: dict[Function, Function] = {
    **shared.STAND_INS,
    training_rows: packed_rows,
    best_cut: cuts.best_cut,
    misclassification.expected_split_cost: expected_split_cost,
}
