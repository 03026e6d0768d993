"""Formulas (2-1) to (2-4) [standard]: a feature's gain ratio, which S1, S2 and S3 all use."""

from collections.abc import Iterable
from typing import NamedTuple

from refimpl.core.information import gain, gain_ratio, split_information
from refimpl.core.rows import Rows
from refimpl.core.splits import PlainSplit, plain_split
from refimpl.core.tree import Split
from refimpl.exact import Number


class Score(NamedTuple):
    """A feature's plain split of some cases, or None if it is no candidate, and its gain ratio."""

    feature: int
    candidate: PlainSplit | None = None
    gain: Number = 0
    split_information: Number = 0
    gain_ratio: Number = 0

    @property
    def split(self) -> Split:
        """The question that this feature would ask."""
        return self.candidate.split if self.candidate else Split(self.feature)


def score(cases: Rows, feature: int) -> Score:
    """The gain ratio of the feature's plain split, or 0 if it is no candidate."""
    candidate = plain_split(cases, feature)
    if candidate is None:
        return Score(feature)
    above, below = gain(candidate.branches), split_information(candidate.branches)
    return Score(feature, candidate, above, below, gain_ratio(above, below))


def gain_ratios(cases: Rows, features: Iterable[int]) -> list[Score]:
    """Each feature's score on these cases."""
    return [score(cases, feature) for feature in features]
