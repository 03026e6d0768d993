"""S3, the vote: the majority of the k nearest cases decides [claim]. Its formula (2-6) is lost.

We take its "weighted voting" to weigh the features, so each neighbour has one vote [reading]. Both
tie-breaks are a [reading] too, and weighing the votes by distance is an [extension].

>>> nearest([9, 1, 4, 4], k=3)
[1, 2, 3]
>>> labels = ["seal", "motor", "motor"]
>>> vote(labels, ballots([1, 4, 4], "majority")).winner
Tally(label='motor', votes=2)
>>> vote(labels, ballots([1, 4, 4], "distance")).winner
Tally(label='seal', votes=1)
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from refimpl.case_based.distance import Case, Spans, Weights, distances
from refimpl.core.decisions import Choice, choose, largest
from refimpl.core.rows import Rows
from refimpl.exact import Number, ratio


class Neighbour(NamedTuple):
    """A case by its position in the table, its class, and its dᵖ from the query."""

    case: int
    label: Any
    distance: Number


class Tally(NamedTuple):
    """The votes for one class."""

    label: Any
    votes: Number


def nearest(distances: Sequence[Number], k: int) -> list[int]:
    """The k nearest cases vote, or all if there are fewer; the earlier row first on a tie."""
    return sorted(range(len(distances)), key=distances.__getitem__)[:k]


def neighbours(
    query: Case, cluster: Rows, weights: Weights, spans: Spans, p: int, k: int
) -> list[Neighbour]:
    """The cases of the cluster that vote, nearest first."""
    cases = list(cluster)
    to_each = distances(query, [case.values for case in cases], weights, spans, p)
    return [Neighbour(cases[i].number, cases[i].label, to_each[i]) for i in nearest(to_each, k)]


def ballots(distances: Sequence[Number], rule: str = "majority") -> list[Number]:
    """Each neighbour has one vote; or by distance 1/dᵖ of one, unless any is at distance 0."""
    if rule == "majority":
        return [1] * len(distances)
    if 0 in distances:
        return [int(distance == 0) for distance in distances]
    return [ratio(1, distance) for distance in distances]


def vote(labels: Sequence[Any], ballots: Sequence[Number]) -> Choice[Tally]:
    """The class with the most votes wins; on a tie, the one whose neighbour comes first."""
    votes: dict[Any, Number] = {}
    for label, ballot in zip(labels, ballots, strict=True):
        votes[label] = votes.get(label, 0) + ballot
    return choose([Tally(*tally) for tally in votes.items()], largest("votes"))
