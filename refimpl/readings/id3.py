"""The textbook tree: plain gain, midpoint cuts, fractional missing values and no pruning."""

from refimpl.c45.splits import Score
from refimpl.core.decisions import Check, Choice, choose, largest
from refimpl.exact import Rational, ratio

method, rule = "c45", "c45.largest-ratio"
params = {"prune": False, "min_rows": "1/100"}


def least_side(*_: object) -> int:
    """m = 0: a cut may leave any weight on either side"""
    return 0


def cut_penalty(*_: object) -> int:
    """penalty = 0"""
    return 0


def threshold(low: Rational, high: Rational, *_: object) -> Rational:
    """threshold = (a + b)/2"""
    return ratio(low + high, 2)


def choose_split(valid: list[Score], *_: object) -> Choice[Score]:
    """The largest gain wins; the earlier attribute on a tie."""
    return choose(valid, largest("gain"))


def is_useless(*_: object) -> Check:
    """No split is collapsed."""
    return Check("collapsed", False)
