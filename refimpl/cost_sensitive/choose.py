"""Step 6, choosing the attribute: the largest objective f wins [claim].

The formula for f is lost. Ours is a [reading], after Núñez's EG2, and so is the order of the two
tie-breaks, of which the claim keeps only the word "smaller".

>>> objective(1, test_cost=1, cost_ratio=0)
0.5
>>> a = {"name": "a", "objective": 1, "cost_ratio": 3, "test_cost": 1}
>>> b = {"name": "b", "objective": 1, "cost_ratio": 2, "test_cost": 5}
>>> choice = choose_attribute([a, b])
>>> choice.winner["name"], choice.decided_by
('b', 'cost_ratio')
"""

from collections.abc import Sequence

from refimpl.core.decisions import Choice, choose, largest, smallest
from refimpl.exact import Number, Rational, real


def objective(g: Number, test_cost: Number, cost_ratio: Number) -> Number:
    """f = (2^g − 1) / ((1 + T)(1 + M))"""
    return (2 ** real(g) - 1) / ((1 + test_cost) * (1 + cost_ratio))


def eg2(gain: Number, cost: Rational) -> Number:
    """EG2 score = (2^gain − 1) / (tc + 1)

    A baseline that may stand in for f [extension].
    """
    return (2 ** real(gain) - 1) / (cost + 1)


def choose_attribute[Scores](scores: Sequence[Scores]) -> Choice[Scores]:
    """The largest f wins; on a tie the smaller M, the smaller T, then the earlier attribute."""
    return choose(scores, largest("objective"), smallest("cost_ratio"), smallest("test_cost"))
