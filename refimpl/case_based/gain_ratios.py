"""Formulas (2-1) to (2-4) [standard]: a feature's gain ratio, which S1, S2 and S3 all use.

>>> rows = [(["hum", 1], "seal", 1), (["hum", 2], "seal", 1), (["hum", 9], "motor", 1)]
>>> gain_ratios(rows, {0: ["hum", "quiet"], 1: None}, ["motor", "seal"])
{0: 0, 1: 1}
"""

from typing import NamedTuple

from refimpl.core.information import gain, gain_ratio, split_information
from refimpl.core.rows import Attributes, Cells, Classes, Rows, Values, column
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


def score(cells: Cells, values: Values, classes: Classes, feature: int = 0) -> Score:
    """The gain ratio of the feature's plain split, or 0 if it is no candidate."""
    if (candidate := plain_split(cells, values, classes, feature)) is None:
        return Score(feature)
    branches = [*candidate.branches, candidate.blank]
    above, below = gain(branches), split_information(branches)
    return Score(feature, candidate, above, below, gain_ratio(above, below))


def scores(cases: Rows, features: Attributes, classes: Classes) -> list[Score]:
    """Each feature's score on these cases."""
    return [score(column(cases, f), values, classes, f) for f, values in features.items()]


def gain_ratios(cases: Rows, features: Attributes, classes: Classes) -> dict[int, Number]:
    """Each feature's gain ratio on these cases."""
    return {each.feature: each.gain_ratio for each in scores(cases, features, classes)}
