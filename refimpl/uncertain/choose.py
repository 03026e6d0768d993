"""Steps 6 to 8: choose the candidate whose objective is largest [claim].

The objective is a function of the probabilistic cardinalities. It is lost; ours is a [reading].

>>> rows = [([(0, 2), 5], "a", 1), ([(2, 4), 5], "b", 1), ([None, 7], "b", 1)]
>>> scores = contest(rows, {0: [2], 1: [6]}, "ab").scores
>>> scores[0].known, scores[0].shares
([[1, 0], [0, 1]], [Fraction(1, 2), Fraction(1, 2)])
>>> [score.objective for score in scores]
[≈0.459148, ≈0.274018]
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from refimpl.core.decisions import Choice, choose, largest
from refimpl.core.information import Branches, gain, gain_ratio, split_information
from refimpl.core.rows import Cells, Classes, Rows, class_counts, column, missing
from refimpl.core.tree import Contest, Split
from refimpl.exact import Number, Rational
from refimpl.uncertain.binary import binary_cuts
from refimpl.uncertain.branches import known_shares, shared_out
from refimpl.uncertain.segments import cardinalities, segment_cuts
from refimpl.uncertain.values import Cuts

Offer = Mapping[int, Cuts | None]
"""The cuts of each attribute, by column: a `range` if it is nominal, and None for a binary cut."""


class Score(NamedTuple):
    """A candidate's masses: `known`, and in `branches` with the missing values shared out.

    `equal_cuts` counts the binary cuts that were as good as its own.
    """

    split: Split
    known: Branches
    branches: Branches
    shares: Sequence[Rational] | None
    objective: Number
    equal_cuts: int = 1


def is_candidate(known: Branches) -> bool:
    """At least two branches have known mass."""
    return sum(map(any, known)) >= 2


def objective(branches: Branches) -> Number:
    """objective = gain ratio"""
    return gain_ratio(gain(branches), split_information(branches))


def choose_attribute(scores: Sequence[Score]) -> Choice[Score]:
    """The largest objective, even 0; on a tie, the earlier attribute."""
    return choose(scores, largest("objective"))


def score(cells: Cells, attribute: int, cuts: Cuts, classes: Classes) -> Score | None:
    """The objective of the branches' masses, or None if the attribute is no candidate."""
    if not is_candidate(known := cardinalities(cells, cuts, classes)):
        return None
    branches, shares = known, None
    if blanks := missing(cells):
        shares = known_shares(known)
        branches = shared_out(known, class_counts(blanks, classes), shares)
    split = Split(attribute, None if isinstance(cuts, range) else tuple(cuts))
    return Score(split, known, branches, shares, objective(branches))


def candidates(rows: Rows, offer: Offer, classes: Classes, min_mass: Rational) -> Iterator[Score]:
    """The candidates' scores, in column order."""
    for attribute, cuts in offer.items():
        cells, equal = column(rows, attribute), 1
        if cuts is None:
            best = binary_cuts(cells, segment_cuts(cells), classes, min_mass)
            cuts, equal = best[:1], len(best)
        if cuts and (found := score(cells, attribute, cuts, classes)):
            yield found._replace(equal_cuts=equal)


def has_candidate(rows: Rows, offer: Offer, classes: Classes, min_mass: Rational) -> bool:
    """Whether there is any."""
    return any(candidates(rows, offer, classes, min_mass))


def contest(rows: Rows, offer: Offer, classes: Classes, min_mass: Rational = 2) -> Contest:
    """Every candidate's score, and the choice among them."""
    scores = list(candidates(rows, offer, classes, min_mass))
    return Contest(scores, choose_attribute(scores) if scores else None)


def winner(rows: Rows, offer: Offer, classes: Classes, min_mass: Rational) -> Score:
    """The score that wins the contest, which must have a candidate."""
    return choose_attribute(list(candidates(rows, offer, classes, min_mass))).winner
