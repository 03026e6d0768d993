"""Class probabilities [standard], for a query whose weight flows down to several leaves.

>>> from fractions import Fraction
>>> print(*probabilities([Fraction(1, 4), Fraction(3, 4)], [[2, 0], [1, 2]]))
1/2 1/2
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.core.information import Branches, proportions
from refimpl.core.tree import Node, Path, tested_on
from refimpl.exact import Number, Rational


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

    @property
    def tested(self) -> list[int]:
        """The attributes that were asked for."""
        return tested_on(*[each.path for each in self.arrivals])


def probabilities(weights: Sequence[Rational], leaves: Branches) -> list[Number]:
    """P(class) = Σ over the leaves of the weight that arrives × the class's proportion there"""
    by_class = zip(*map(proportions, leaves), strict=True)
    return [sum(w * p for w, p in zip(weights, parts, strict=True) if p) for parts in by_class]


def prediction(arrivals: Sequence[Arrival], classes: Sequence[str]) -> Prediction:
    """The prediction that the arrivals add up to. One that ends in one leaf has its class."""
    weights, leaves = [each.weight for each in arrivals], [each.source.counts for each in arrivals]
    chances = dict(zip(classes, probabilities(weights, leaves), strict=True))
    if len(arrivals) == 1:
        return Prediction(classes[arrivals[0].leaf.label], chances, arrivals)
    return Prediction(max(classes, key=chances.__getitem__), chances, arrivals)
