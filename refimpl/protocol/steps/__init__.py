"""Requests for one step of a method. Each is a thin call to the module that holds that step."""

from collections.abc import Callable
from typing import NamedTuple

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.methods import METHODS
from refimpl.protocol.answers import Answer
from refimpl.protocol.requests import Request, field, only_fields
from refimpl.protocol.steps import case_based, formulas, predict, scores

TABLE = ("attributes", "classes", "rows")
NODE = ("counts", "totals", "total")


class Step(NamedTuple):
    """What answers a step, and the fields that it takes besides `op`, `method` and `params`."""

    answer: Callable[[Request], Answer]
    fields: tuple[str, ...]


SHARED = {
    "entropy": Step(formulas.entropy, ("counts",)),
    "gain-ratio": Step(formulas.gain_ratio, ("branches",)),
    "shares": Step(formulas.shares, ("weights",)),
}
BY_METHOD = {
    "scores": dict.fromkeys(METHODS, Step(scores.scores, TABLE)),
    "prune": {
        "cost-sensitive": Step(formulas.prune_by_cost, (*NODE, "cost_ratio", "test_cost")),
        "uncertain": Step(formulas.prune_by_mass, NODE),
    },
    "select-features": {"case-based": Step(case_based.select_features, TABLE)},
    "weights": {"case-based": Step(case_based.weights, TABLE)},
    "distances": {"case-based": Step(case_based.distances, (*TABLE, "weights", "query"))},
    "vote": {"case-based": Step(case_based.vote, ("neighbours",))},
    "segments": {"uncertain": Step(formulas.segments, TABLE)},
    "estimate": {"c45": Step(formulas.estimate, ("weight", "errors"))},
    "predict": dict.fromkeys(
        ("cost-sensitive", "uncertain", "c45"),
        Step(predict.predict, ("attributes", "classes", "tree", "queries")),
    ),
}


def answer_step(request: Request) -> Answer:
    """The answer to any request but `fit`."""
    op = field(request, "op", str)
    if op in SHARED:
        only_fields(request, ("op", *SHARED[op].fields))
        return SHARED[op].answer(request)
    if op not in BY_METHOD:
        known = ["fit", *SHARED, *BY_METHOD]
        raise InvalidRequest(f"unknown op {quoted(op)}{did_you_mean(op, known)}")
    method, steps = field(request, "method", str), BY_METHOD[op]
    if method not in steps:
        raise InvalidRequest(
            f"{quoted(op)} is no step of {quoted(method)}{did_you_mean(method, steps)}"
        )
    only_fields(request, ("op", "method", "params", *steps[method].fields))
    return steps[method].answer(request)
