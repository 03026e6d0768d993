"""Step 7, choosing the attribute: the largest gain ratio, even 0 [reading].

The claim says only that a function of the probabilistic cardinalities is maximized; that function
is lost. Gain and split information use the branches' masses after missing values are shared out.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from refimpl.core.decisions import Choice, choose, largest
from refimpl.core.information import gain, gain_ratio, split_information
from refimpl.core.tree import Split
from refimpl.exact import Number, Rational, Real
from refimpl.uncertain.branches import Division
from refimpl.uncertain.screen import measure

ToSplit = Callable[[int, Sequence[Rational]], Split]


class Score(NamedTuple):
    """One candidate. `equal_cuts` counts the binary cuts that were as good as its own."""

    division: Division
    gain: Real
    split_information: Real
    gain_ratio: Number
    equal_cuts: int
    to_split: ToSplit

    @property
    def split(self) -> Split:
        """The question that this candidate would ask."""
        return self.to_split(self.division.attribute, self.division.cuts)


def score(division: Division, to_split: ToSplit, equal_cuts: int = 1) -> Score:
    """The gain ratio of the branches' class masses."""
    above, below = measure(division, gain, split_information)
    return Score(division, above, below, gain_ratio(above, below), equal_cuts, to_split)


def choose_attribute(scores: Sequence[Score]) -> Choice[Score]:
    """The largest gain ratio; on a tie, the earlier attribute."""
    return choose(scores, largest("gain_ratio"))
