"""Requests for one step of a method. Each is a thin call to the step in use."""

from collections.abc import Sequence

from refimpl import methods
from refimpl.core.errors import InvalidData, InvalidRequest, quoted
from refimpl.core.numerals import write_number
from refimpl.core.steps import Reading, Steps
from refimpl.model import steps_for
from refimpl.protocol.answers import Answer, write_numbers, write_prediction
from refimpl.protocol.fields import amounts, read_counts
from refimpl.protocol.methods import TABLE, Op, about
from refimpl.protocol.requests import (
    Request,
    field,
    only_fields,
    read_params,
    read_queries,
    read_schema,
    read_training,
)
from refimpl.protocol.trees import read_tree


def entropy(request: Request, steps: Steps) -> Answer:
    """H of the `counts`."""
    return {"entropy": write_number(steps.entropy(read_counts(request, "counts")))}


def gain_ratio(request: Request, steps: Steps) -> Answer:
    """The information measures of the `branches`."""
    branches = [amounts(branch, "branches") for branch in field(request, "branches", list)]
    if len(set(map(len, branches))) > 1:
        raise InvalidData("each of 'branches' must have one count for each class")
    if not any(map(any, branches)):
        raise InvalidData("'branches' must have a total above 0")
    gain, split_information = steps.gain(branches), steps.split_information(branches)
    return {
        "conditional_entropy": write_number(steps.conditional_entropy(branches)),
        "gain": write_number(gain),
        "split_information": write_number(split_information),
        "gain_ratio": write_number(steps.gain_ratio(gain, split_information)),
    }


def shares(request: Request, steps: Steps) -> Answer:
    """Each branch's share of the known `weights`."""
    return {"shares": write_numbers(steps.shares(read_counts(request, "weights")))}


def scores(request: Request, steps: Steps) -> Answer:
    """The root's `candidates` in column order, and the name of the one `chosen`."""
    table, settings = read_training(request, steps)
    every, choice = methods.package(steps.method).Model.root_contest(table, settings, steps)
    names = table.schema.names
    return {
        "candidates": [
            {"attribute": names[score.split.attribute]}
            | ({} if score.split.cuts is None else {"cuts": write_numbers(score.split.cuts)})
            | {name: write_number(number) for name, number in numbers.items()}
            for score in every
            if (numbers := about(steps.method).scores(score, steps))
        ],
        "chosen": names[choice.winner.split.attribute] if choice else None,
    }


def predict(request: Request, steps: Steps) -> Answer:
    """The `predictions` of the `tree` for the `queries`."""
    kind, schema = methods.package(steps.method).Model, read_schema(request)
    if schema.has_intervals and not kind.takes_intervals:
        raise InvalidData(f"{quoted(steps.method)} does not take uncertain attributes")
    tree = steps.bind(read_tree)(request, schema, about(steps.method).TREES)
    model = kind(schema, read_params(request, steps), tree, steps=steps)
    predictions = map(model.predict_values, read_queries(request, model.schema))
    return {"predictions": [write_prediction(steps.method, each) for each in predictions]}


SHARED: dict[str, Op] = {
    "entropy": (entropy, ("counts",)),
    "gain-ratio": (gain_ratio, ("branches",)),
    "shares": (shares, ("weights",)),
}


def ops_of(method: str) -> dict[str, Op]:
    """The steps that can be asked of a method."""
    ops = {"scores": (scores, TABLE), **about(method).OPS}
    if hasattr(about(method), "TREES"):
        ops["predict"] = (predict, ("attributes", "classes", "tree", "queries"))
    return ops


def answer_step(request: Request, readings: Sequence[Reading]) -> Answer:
    """The answer to any request but `fit`. One with no method follows readings with none."""
    op, method = field(request, "op", str), request.get("method", "")
    if op in SHARED:
        answer, fields = SHARED[op]
        only_fields(request, ("op", *fields))
        return answer(request, steps_for("c45", [r for r in readings if not r.methods]))
    if method not in methods.METHODS or op not in ops_of(method):
        known = dict.fromkeys(["fit", *SHARED, *[*ops_of(m) for m in methods.METHODS]])
        InvalidRequest.unless_among(op, known, "unknown op")
        takers = [each for each in methods.METHODS if op in ops_of(each)]
        complaint = f"{quoted(op)} is no step of"
        InvalidRequest.unless_among(field(request, "method", str), takers, complaint)
    answer, fields = ops_of(method)[op]
    only_fields(request, ("op", "method", "params", *fields))
    return answer(request, steps_for(method, readings))
