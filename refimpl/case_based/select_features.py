"""S1, feature selection [claim]: drop the weakest feature for as long as C4.5 does no worse.

The claim does not say which C4.5 or which accuracy. We take the default tree, predicting its own
training rows [reading].

>>> ratios = {"noise": 0.5, "colour": 0, "heat": 0.9, "age": 0.1}
>>> rank(ratios)
['colour', 'age', 'noise', 'heat']
>>> accuracies = {("noise", "heat", "age"): 0.9, ("noise", "heat"): 0.9, ("heat",): 0.7}
>>> select_features(ratios, accuracies.get).selected
('noise', 'heat')
>>> cases = [(["hum"], "seal", 1)] * 3 + [(["quiet"], "motor", 1)] * 2 + [([None], "motor", 1)]
>>> print(accuracy(cases, {0: ["hum", "quiet"]}, ["seal", "motor"]))
5/6
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from refimpl.c45.learn import hits, learn
from refimpl.c45.settings import Settings
from refimpl.core.rows import Attributes, Classes, Rows
from refimpl.exact import Number, ratio

Feature = Any
"""A column's position in a fit; anything that names it will do."""


class Round(NamedTuple):
    """One run of C4.5, after `dropped` was taken out, and whether these features were `kept`."""

    features: tuple[Feature, ...]
    dropped: Feature | None
    accuracy: Number
    kept: bool


class Selection(NamedTuple):
    """The `selected` features in column order, S11's ratios in rank order, and S13 to S16."""

    selected: tuple[Feature, ...]
    ranking: Mapping[Feature, Number] = {}
    rounds: Sequence[Round] = ()


def rank(ratios: Mapping[Feature, Number]) -> list[Feature]:
    """S11: the features by gain ratio, smallest first; the later column first on a tie."""
    later_first = list(ratios)[::-1]
    return sorted(later_first, key=ratios.__getitem__)


def accuracy(rows: Rows, features: Attributes, classes: Classes) -> Number:
    """accuracy = the part of its own training rows that C4.5's default tree gets right"""
    tree = learn(rows, features, classes, Settings())
    return ratio(hits(tree, rows, features, classes), len(rows))


def keeps(without: Number, before: Number) -> bool:
    """S16: a feature stays dropped if the accuracy without it ≥ the accuracy before."""
    return without >= before


def select_features(
    ratios: Mapping[Feature, Number], accuracy_of: Callable[[tuple[Feature, ...]], Number]
) -> Selection:
    """S11 to S17. If every ratio is 0, all features are kept [reading]."""
    ranking = {feature: ratios[feature] for feature in rank(ratios)}  # S11
    ranked = [feature for feature in ranking if ratios[feature] > 0]  # S12
    if not ranked:
        return Selection(tuple(ratios), ranking)

    features = tuple(feature for feature in ratios if feature in ranked)
    best = Round(features, None, accuracy_of(features), kept=True)  # S13
    rounds = [best]
    for weakest in ranked[:-1]:
        features = tuple(feature for feature in best.features if feature != weakest)  # S14
        without = accuracy_of(features)  # S15
        rounds.append(Round(features, weakest, without, keeps(without, best.accuracy)))  # S16
        if not rounds[-1].kept:
            break
        best = rounds[-1]
    return Selection(best.features, ranking, rounds)  # S17
