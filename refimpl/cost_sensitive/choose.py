"""Step 6, choosing the attribute: the largest objective f wins [claim].

The formula for f is lost. Ours is a [reading], after Núñez's EG2, and so is the order of the two
tie-breaks, of which the claim keeps only the word "smaller".
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from refimpl.core.decisions import Choice, choose, largest, smallest
from refimpl.core.information import gain
from refimpl.core.splits import PlainSplit
from refimpl.core.tree import Split
from refimpl.cost_sensitive.average_gain import average_gain
from refimpl.cost_sensitive.costs import Costs
from refimpl.cost_sensitive.misclassification import cost_ratio, expected_split_cost
from refimpl.cost_sensitive.settings import Settings, Test
from refimpl.cost_sensitive.test_cost import PAID, standardized_test_cost
from refimpl.exact import Number, Rational, Real


class Score(NamedTuple):
    """One candidate's `test`, then its g, T, Emc(S), M and f."""

    candidate: PlainSplit
    test: Test
    average_gain: Real
    test_cost: Rational
    split_cost: Rational
    cost_ratio: Rational
    objective: Number

    @property
    def split(self) -> Split:
        """The question that this candidate would ask."""
        return self.candidate.split


def objective(g: Real, test_cost: Rational, cost_ratio: Rational) -> Number:
    """f = (2^g − 1) / ((1 + T)(1 + M))."""
    return (2**g - 1) / ((1 + test_cost) * (1 + cost_ratio))


def baseline(name: str, plain_gain: Real, test: Test) -> Number:
    """What may stand in for f [extension]: EG2's (2^gain − 1)/(tc + 1), or the gain alone."""
    return (2**plain_gain - 1) / (test.cost + 1) if name == "eg2" else plain_gain


class Scorer:
    """Scores candidates. What is the same at every node is worked out once, here."""

    def __init__(self, settings: Settings, costs: Costs, largest_at_root: Rational) -> None:
        self.settings, self.costs, self.largest_at_root = settings, costs, largest_at_root
        self.test_costs = [standardized_test_cost(test, costs.tests) for test in costs.tests]
        self.paid_cost = standardized_test_cost(PAID, [PAID, *costs.tests])

    def score(self, candidate: PlainSplit, paid_for: Collection[int] = ()) -> Score:
        """Everything that step 6 asks about one candidate."""
        attribute, branches = candidate.split.attribute, candidate.branches
        paid = attribute in paid_for
        test = PAID if paid else self.costs.tests[attribute]
        g = average_gain(branches, self.settings.correction)
        t = self.paid_cost if paid else self.test_costs[attribute]
        split_cost = expected_split_cost(branches, self.costs.matrix)
        m = cost_ratio(split_cost, self.largest_at_root)
        name = self.settings.objective
        f = objective(g, t, m) if name == "standardized" else baseline(name, gain(branches), test)
        return Score(candidate, test, g, t, split_cost, m, f)


def choose_attribute(scores: Sequence[Score]) -> Choice[Score]:
    """The largest f; on a tie the smaller M, then the smaller T, then the earlier attribute."""
    return choose(scores, largest("objective"), smallest("cost_ratio"), smallest("test_cost"))
