"""A tie in the objective goes to the smaller T before the smaller M."""

from refimpl.core.decisions import Choice, choose, largest, smallest
from refimpl.cost_sensitive.contest import Score

method, rule = "cost-sensitive", "cost-sensitive.tie.cost-ratio"


def choose_attribute(scores: list[Score]) -> Choice[Score]:
    """The largest f wins; on a tie the smaller T, the smaller M, then the earlier attribute."""
    return choose(scores, largest("objective"), smallest("test_cost"), smallest("cost_ratio"))
