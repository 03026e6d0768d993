"""Step 6, the standardized cost ratio M [reading].

The claim divides an expected misclassification cost by its maximum in the training set. The cost of
a split, and taking that maximum at the root, are our reading.

>>> matrix = [[0, 5], [1, 0]]  # C[predicted][actual]: a missed case costs 5, a false alarm 1
>>> print(*expected_costs([8, 4], matrix))
5/3 2/3
>>> print(expected_split_cost([[6, 0], [2, 4]], matrix))
1/6
"""

from collections.abc import Sequence

from refimpl.core.information import Branches, Counts, sizes
from refimpl.cost_sensitive.costs import Matrix
from refimpl.cost_sensitive.test_cost import part_of
from refimpl.exact import Number, Rational, ratio


def mistake_costs(counts: Counts, matrix: Matrix) -> list[Rational]:
    """Σⱼ cⱼ·C[a][j] for each class a: what it costs to give all these rows the label a."""
    return [sum(c * cost for c, cost in zip(counts, row, strict=True)) for row in matrix]


def expected_costs(counts: Counts, matrix: Matrix) -> list[Rational]:
    """Emc(a) = Σⱼ pⱼ·C[a][j], for each class a"""
    return [ratio(cost, sum(counts)) for cost in mistake_costs(counts, matrix)]


def expected_split_cost(branches: Branches, matrix: Matrix) -> Number:
    """Emc(S) = Σᵥ (nᵥ/n)·minₐ Emcᵥ(a)"""
    n = sum(sizes(branches))
    filled = [counts for counts in branches if any(counts)]
    return sum(ratio(sum(counts), n) * min(expected_costs(counts, matrix)) for counts in filled)


def largest_split_cost(at_root: Sequence[Number], at_node: Sequence[Number]) -> Number:
    """Emc_max = the largest Emc(S) of the candidates at the root"""
    return max(at_root)


def cost_ratio(split_cost: Number, largest: Number) -> Number:
    """M = Emc(S) / Emc_max, or 0 when that is 0"""
    return part_of(split_cost, largest)
