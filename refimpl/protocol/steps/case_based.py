"""The steps of the case-based classifier."""

from collections.abc import Iterable

from refimpl.case_based import distance
from refimpl.case_based import select_features as s1
from refimpl.case_based import vote as voting
from refimpl.case_based.weights import feature_weights
from refimpl.core.errors import InvalidData, did_you_mean, quoted
from refimpl.core.numerals import write_number
from refimpl.core.rows import Rows
from refimpl.protocol.answers import Answer, write_numbers
from refimpl.protocol.requests import Request, expect, field, only_fields
from refimpl.protocol.steps.reading import amount, read_amount, read_params, read_training


def select_features(request: Request) -> Answer:
    """S11 to S17."""
    table, _ = read_training(request)
    selected, ranking, rounds = s1.select_features(table)

    def names(features: Iterable[int]) -> list[str]:
        return [table.schema.names[feature] for feature in features]

    return {
        "ranking": [
            {"attribute": table.schema.names[s.feature], "gain_ratio": write_number(s.gain_ratio)}
            for s in ranking
        ],
        "rounds": [
            {"features": names(r.features), "accuracy": write_number(r.accuracy), "kept": r.kept}
            for r in rounds
        ],
        "selected": names(selected),
    }


def weights(request: Request) -> Answer:
    """S32 to S34, with the table as the cluster."""
    table, _ = read_training(request)
    found = feature_weights(Rows.of(table), range(len(table.columns))).weights
    return {"weights": {table.schema.names[f]: write_number(w) for f, w in found.items()}}


def distances(request: Request) -> Answer:
    """dᵖ from the `query` to each case, under the given `weights`."""
    table, settings = read_training(request)
    names, cases = table.schema.names, range(len(table))
    given = {}
    for name, weight in field(request, "weights", dict).items():
        if name not in names:
            raise InvalidData(
                f"'weights': unknown attribute {quoted(name)}{did_you_mean(name, names)}"
            )
        given[names.index(name)] = amount(weight, "weights")
    query = table.schema.read_query(field(request, "query", list))
    powers = distance.distances(table, cases, query, given, settings.p)
    return {"powers": write_numbers(map(powers.at, cases))}


def vote(request: Request) -> Answer:
    """The class that the `neighbours` elect."""
    classes: dict[str, int] = {}
    neighbours = []
    for position, given in enumerate(field(request, "neighbours", list)):
        only_fields(neighbour := expect(given, dict, "each neighbour"), ("label", "power"))
        label = classes.setdefault(field(neighbour, "label", str), len(classes))
        neighbours.append(voting.Neighbour(position, label, read_amount(neighbour, "power")))
    if not neighbours:
        raise InvalidData("'neighbours' is empty")
    return {"label": list(classes)[voting.vote(neighbours, read_params(request).vote).winner.label]}
