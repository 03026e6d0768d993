"""Class probabilities [standard], for a query whose weight flows down to several leaves."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from refimpl.core.tree import Node, Path
from refimpl.exact import Rational, approximate
from refimpl.exact.reals import EPSILON, Number, deferred

_LONG = 20_000
"""Bits in all the terms of a sum, past which it is not worth adding them up in advance."""


class Arrival(NamedTuple):
    """The part of a query's weight that reaches one leaf, and its way there."""

    path: Path
    leaf: Node
    weight: Rational

    @property
    def source(self) -> Node:
        """The node whose class proportions count: the leaf, or its parent if it is empty."""
        return self.leaf if any(self.leaf.counts) else self.path[-1][0]


class Prediction(NamedTuple):
    """The most probable class, the earlier on a tie, and where the probabilities came from."""

    label: str
    probabilities: dict[str, Number]
    arrivals: Sequence[Arrival]


def probabilities(arrivals: Sequence[Arrival]) -> list[Number]:
    """P(class) = Σ over the leaves of the weight that arrives × the class's proportion there."""
    terms = [(arrival.weight, arrival.source) for arrival in arrivals]
    if len(terms) == 1:
        return list(terms[0][1].proportions)
    if _is_long(terms):
        weights = [approximate(weight) for weight, _ in terms]
        columns = zip(*[node.rough_proportions for _, node in terms], strict=True)
        error = EPSILON * (len(terms) + len(terms[0][1].counts))
        sums = [sum(map(mul, weights, each)) for each in columns]
        return [deferred(rough, error, _add_up, terms, i) for i, rough in enumerate(sums)]
    return [_add_up(terms, label) for label in range(len(terms[0][1].counts))]


def prediction(arrivals: Sequence[Arrival], classes: Sequence[str]) -> Prediction:
    """The prediction that the arrivals add up to."""
    chances = dict(zip(classes, probabilities(arrivals), strict=True))
    if len(arrivals) == 1:
        return Prediction(classes[arrivals[0].leaf.label], chances, arrivals)
    return Prediction(max(classes, key=chances.__getitem__), chances, arrivals)


Terms = Sequence[tuple[Rational, Node]]


def _add_up(terms: Terms, label: int) -> Rational:
    return sum(weight * node.proportions[label] for weight, node in terms if node.counts[label])


def _is_long(terms: Terms) -> bool:
    bits = 0
    for weight, node in terms:
        bits += sum([number.denominator.bit_length() for number in (weight, *node.counts)])
        if bits > _LONG:
            return True
    return False
