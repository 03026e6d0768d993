"""S3, the vote: the k nearest cases have one vote each [claim]. Its formula (2-6) is lost.

What the claim calls weighted voting weighs the features, not the votes. Weighing the votes by
distance is an [extension], and both tie-breaks are a [reading].
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.core.decisions import Choice, choose, largest
from refimpl.core.vectors import Vector
from refimpl.exact import Rational, ratio


class Neighbour(NamedTuple):
    """A case by its position in the table, its class, and its dᵖ from the query."""

    case: int
    label: int
    distance: Rational


class Tally(NamedTuple):
    """The votes for one class."""

    label: int
    votes: Rational


def nearest(
    cases: Sequence[int], labels: Sequence[int], distances: Vector, k: int
) -> list[Neighbour]:
    """The k nearest cases, or all if there are fewer. The earlier row comes first on a tie."""
    return [Neighbour(cases[i], labels[cases[i]], distances.at(i)) for i in distances.smallest(k)]


def ballots(neighbours: Sequence[Neighbour], rule: str) -> list[Rational]:
    """Each neighbour's vote: 1, or by distance 1/dᵖ. If any is at distance 0, only those vote."""
    if rule == "majority":
        return [1] * len(neighbours)
    if any(neighbour.distance == 0 for neighbour in neighbours):
        return [int(neighbour.distance == 0) for neighbour in neighbours]
    return [ratio(1, neighbour.distance) for neighbour in neighbours]


def vote(neighbours: Sequence[Neighbour], rule: str) -> Choice[Tally]:
    """The class with the most votes; on a tie, the one whose neighbour comes first."""
    votes: dict[int, Rational] = {}
    for neighbour, ballot in zip(neighbours, ballots(neighbours, rule), strict=True):
        votes[neighbour.label] = votes.get(neighbour.label, 0) + ballot
    return choose([Tally(*tally) for tally in votes.items()], largest("votes"))
