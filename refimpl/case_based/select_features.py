"""S1, feature selection [claim]: drop the weakest feature for as long as C4.5 does no worse.

The claim does not say which C4.5 or which accuracy. We take the default tree, predicting its own
training rows [reading].
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl import c45
from refimpl.case_based.gain_ratios import Score, gain_ratios
from refimpl.core.rows import Rows
from refimpl.core.table import Table
from refimpl.exact import Rational, ratio


class Round(NamedTuple):
    """One run of C4.5, after `dropped` was taken out, and whether these features were `kept`."""

    features: tuple[int, ...]
    dropped: int | None
    accuracy: Rational
    kept: bool


class Selection(NamedTuple):
    """The `selected` features in column order, with S11's ranking and the rounds of S13 to S16."""

    selected: tuple[int, ...]
    ranking: Sequence[Score] = ()
    rounds: Sequence[Round] = ()


def rank(table: Table) -> list[Score]:
    """S11: the features by gain ratio, smallest first; the later column first on a tie."""
    scores = gain_ratios(Rows.of(table), range(len(table.columns)))
    return sorted(scores, key=lambda score: (score.gain_ratio, -score.feature))


def accuracy(table: Table, features: Sequence[int]) -> Rational:
    """S13 and S15: the part of its training rows that C4.5 gets right with just these features."""
    return ratio(c45.fit(table.with_attributes(features)).training_hits(), len(table))


def select_features(table: Table) -> Selection:
    """S11 to S17. If every ratio is 0, all features are kept [reading]."""
    ranking = rank(table)
    ranked = [score.feature for score in ranking if score.gain_ratio > 0]  # S12
    if not ranked:
        return Selection(tuple(range(len(table.columns))), ranking)

    features = tuple(sorted(ranked))
    best = Round(features, None, accuracy(table, features), kept=True)  # S13
    rounds = [best]
    for weakest in ranked[:-1]:
        features = tuple(feature for feature in best.features if feature != weakest)  # S14
        without = accuracy(table, features)  # S15
        rounds.append(Round(features, weakest, without, kept=without >= best.accuracy))  # S16
        if not rounds[-1].kept:
            break
        best = rounds[-1]
    return Selection(best.features, ranking, rounds)  # S17
