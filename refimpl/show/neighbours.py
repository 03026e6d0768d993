"""A query's neighbours beyond those that vote, for its explanation and its picture."""

from collections.abc import Sequence
from math import exp2, log2

from refimpl.case_based import Model, Prediction
from refimpl.case_based.distance import distances
from refimpl.case_based.vote import Neighbour, nearest
from refimpl.core.schema import Value
from refimpl.exact import Rational


def nearest_cases(
    model: Model, query: Sequence[Value], prediction: Prediction, count: int
) -> list[Neighbour]:
    """So many of the cases in the query's cluster, nearest first."""
    table, cluster = model.table, prediction.cluster
    to_each = distances(table, cluster.cases, query, cluster.weighting.weights, model.settings.p)
    return nearest(cluster.cases, table.labels, to_each, count)


def distance_of(power: Rational, p: int) -> float:
    """d from dᵖ, for show. It goes by logarithms, since dᵖ may be beyond the range of floats."""
    if not power:
        return 0.0
    return exp2(min(1023, (log2(power.numerator) - log2(power.denominator)) / p))
