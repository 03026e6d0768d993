"""Step 6, the standardized cost ratio M [reading].

The claim divides an expected misclassification cost by its maximum in the training set. The cost of
a split, and taking that maximum at the root, are our reading.
"""

from collections.abc import Iterable
from operator import mul

from refimpl.core.information import Branches, Counts, sizes
from refimpl.cost_sensitive.costs import Matrix
from refimpl.cost_sensitive.test_cost import part_of
from refimpl.exact import Rational, ratio


def mistake_costs(counts: Counts, matrix: Matrix) -> list[Rational]:
    """Σⱼ cⱼ·C[a][j] for each class a: what it costs to give all these rows the label a."""
    return [sum(map(mul, counts, predicting_a)) for predicting_a in matrix]


def expected_costs(counts: Counts, matrix: Matrix) -> list[Rational]:
    """Emc(a) = Σⱼ pⱼ·C[a][j] for each class a [standard]."""
    return [ratio(cost, sum(counts)) for cost in mistake_costs(counts, matrix)]


def expected_split_cost(branches: Branches, matrix: Matrix) -> Rational:
    """Emc(S) = Σᵥ (nᵥ/n)·minₐ Emcᵥ(a), in which each nᵥ cancels."""
    cheapest = [min(mistake_costs(counts, matrix)) for counts in branches if any(counts)]
    return ratio(sum(cheapest), sum(sizes(branches)))


def largest_split_cost(root_candidates: Iterable[Branches], matrix: Matrix) -> Rational:
    """The largest Emc(S) at the root, which standardizes every node's."""
    return max((expected_split_cost(branches, matrix) for branches in root_candidates), default=0)


def cost_ratio(split_cost: Rational, largest_at_root: Rational) -> Rational:
    """M = Emc(S) / the largest Emc(S) at the root. Lower down it can exceed 1."""
    return part_of(split_cost, largest_at_root)
