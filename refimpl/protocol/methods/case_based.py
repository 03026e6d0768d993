"""The case-based classifier in the protocol."""

from collections.abc import Iterable

from refimpl.case_based import Prediction
from refimpl.case_based.case_base import CaseBase
from refimpl.case_based.gain_ratios import Score
from refimpl.case_based.model import s1
from refimpl.core.errors import InvalidData
from refimpl.core.numerals import write_number
from refimpl.core.steps import Steps
from refimpl.exact import Number
from refimpl.model import Training
from refimpl.protocol.answers import Answer, write_numbers
from refimpl.protocol.fields import amount, read_amount
from refimpl.protocol.methods import TABLE
from refimpl.protocol.requests import (
    Request,
    expect,
    field,
    only_fields,
    read_params,
    read_training,
)


def scores(score: Score, steps: Steps) -> dict[str, Number] | None:
    return {"gain_ratio": score.gain_ratio} if score.candidate else None


def details(prediction: Prediction) -> Answer:
    weights = {name: write_number(weight) for name, weight in prediction.weights.items()}
    return {"neighbours": prediction.neighbours, "weights": weights}


def select_features(request: Request, steps: Steps) -> Answer:
    """S11 to S17."""
    table, _ = read_training(request, steps)
    selected, ranking, rounds = s1(Training.of(table, steps), steps)

    def names(features: Iterable[int]) -> list[str]:
        return [table.schema.names[feature] for feature in features]

    return {
        "ranking": [
            {"attribute": name, "gain_ratio": write_number(ratio)}
            for name, ratio in zip(names(ranking), ranking.values(), strict=True)
        ],
        "rounds": [
            {"features": names(r.features), "accuracy": write_number(r.accuracy), "kept": r.kept}
            for r in rounds
        ],
        "selected": names(selected),
    }


def weights(request: Request, steps: Steps) -> Answer:
    """S32 to S34, with the table as the cluster."""
    table, _ = read_training(request, steps)
    base = CaseBase(table, steps)
    found = base.weigh(base.rows, list(base.features)).weights
    return {"weights": {table.schema.names[f]: write_number(w) for f, w in found.items()}}


def distances(request: Request, steps: Steps) -> Answer:
    """dᵖ from the `query` to each case, under the given `weights`."""
    table, settings = read_training(request, steps)
    names, base = table.schema.names, CaseBase(table, steps)
    given = {}
    for name, weight in field(request, "weights", dict).items():
        InvalidData.unless_among(name, names, "'weights': unknown attribute")
        given[names.index(name)] = amount(weight, "weights")
    query = table.schema.read_query(field(request, "query", list))
    powers = [steps.distance(query, row.values, given, base.spans, settings.p) for row in base.rows]
    return {"powers": write_numbers(powers)}


def vote(request: Request, steps: Steps) -> Answer:
    """The class that the `neighbours` elect."""
    labels, powers = [], []
    for given in field(request, "neighbours", list):
        only_fields(neighbour := expect(given, dict, "each neighbour"), ("label", "power"))
        labels.append(field(neighbour, "label", str))
        powers.append(read_amount(neighbour, "power"))
    if not labels:
        raise InvalidData("'neighbours' is empty")
    ballots = steps.ballots(powers, read_params(request, steps).vote)
    return {"label": steps.vote(labels, ballots).winner.label}


OPS = {
    "select-features": (select_features, TABLE),
    "weights": (weights, TABLE),
    "distances": (distances, (*TABLE, "weights", "query")),
    "vote": (vote, ("neighbours",)),
}
