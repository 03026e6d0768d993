"""The uncertain tree in the protocol."""

from refimpl.core.decisions import first_rule
from refimpl.core.errors import InvalidRequest
from refimpl.core.information import sizes
from refimpl.core.rows import class_counts, column
from refimpl.core.steps import Steps
from refimpl.exact import Number
from refimpl.model import Training
from refimpl.protocol.answers import Answer, write_numbers
from refimpl.protocol.fields import read_node
from refimpl.protocol.methods import NODE, TABLE, Shape
from refimpl.protocol.requests import Request, read_params, read_training
from refimpl.uncertain import Prediction
from refimpl.uncertain.choose import Score


def scores(score: Score, steps: Steps) -> dict[str, Number]:
    return {"gain_ratio": score.objective}


def details(prediction: Prediction) -> Answer:
    return {"probabilities": write_numbers(prediction.probabilities.values())}


def prune(request: Request, steps: Steps) -> Answer:
    """Step 9."""
    (counts, totals, total), settings = read_node(request), read_params(request, steps)
    if "total" in request:  # all N go to the largest class: the same support, and totals sum to N
        totals = [total * (label == counts.index(max(counts))) for label in range(len(counts))]
    rules = steps.pruning_rules(counts, totals, settings.min_support, settings.purity, 0)
    return {"stop": first_rule(rules).rule}


def segments(request: Request, steps: Steps) -> Answer:
    """Step 2, for a table of one attribute."""
    table, settings = read_training(request, steps)
    rows, attributes, classes = Training.of(table, steps)
    if attributes != {0: None}:
        raise InvalidRequest("'segments' takes one attribute, numeric or uncertain")
    cells, totals = column(rows, 0), class_counts(rows, classes)
    cuts = steps.segment_cuts(cells)
    masses = [each for each in steps.cardinalities(cells, cuts, classes) if cuts or any(each)]
    return {
        "cuts": write_numbers(cuts),
        "cardinalities": list(map(write_numbers, masses)),
        "probability_sums": write_numbers(sizes(masses)),
        "leaders": [table.schema.classes[steps.leader(each, totals)] for each in masses],
        "merged_cuts": write_numbers(steps.merged_cuts(cells, cuts, classes, settings.merge)),
    }


TREES = Shape(many_cuts=True)
OPS = {"prune": (prune, NODE), "segments": (segments, TABLE)}
