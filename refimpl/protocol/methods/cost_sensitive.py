"""The cost-sensitive tree in the protocol."""

from refimpl.core.numerals import write_number
from refimpl.core.steps import Steps
from refimpl.cost_sensitive import Prediction
from refimpl.cost_sensitive.contest import Score
from refimpl.cost_sensitive.model import resolved
from refimpl.exact import Number
from refimpl.protocol.answers import Answer
from refimpl.protocol.fields import read_amount, read_node
from refimpl.protocol.methods import NODE, Shape
from refimpl.protocol.requests import Request, read_params


def scores(score: Score, steps: Steps) -> dict[str, Number]:
    cost, wait, resources, blocking = score.test
    wait = steps.waiting_time(wait, blocking)
    return {
        "average_gain": score.average_gain,
        "total_test_cost": steps.total_test_cost(cost, wait, resources),
        "test_cost": score.test_cost,
        "expected_cost": score.split_cost,
        "cost_ratio": score.cost_ratio,
        "objective": score.objective,
    }


def details(prediction: Prediction) -> Answer:
    return {"test_cost": write_number(prediction.test_cost)}


def prune(request: Request, steps: Steps) -> Answer:
    """Steps 7 to 9."""
    counts, totals, total = read_node(request)
    settings = resolved(read_params(request, steps), sum(map(bool, totals)), steps)
    m, t = read_amount(request, "cost_ratio"), read_amount(request, "test_cost")
    limits = settings.min_support, settings.max_cost_ratio, settings.max_test_cost
    conditions = steps.pruning_conditions(steps.support(counts, total), m, t, *limits)
    return {"stop": steps.pre_prune(conditions, settings.prune_when).rule}


TREES = Shape(blank_branch=True, stated_labels=True)
OPS = {"prune": (prune, (*NODE, "cost_ratio", "test_cost"))}
