"""Whether a difference between two methods is more than the folds' noise."""

from math import sqrt
from statistics import mean, variance

FOLDS = 10
CRITICAL = 2.262
"""Student's t with 9 degrees of freedom is past ± this 5% of the time."""


def sign(ours, theirs):
    """1 if our folds' figures are clearly higher, -1 if clearly lower, and otherwise 0.

    This is the corrected resampled t-test. Its 1/9 allows for the rows that training sets share.
    """
    differences = [a - b for a, b in zip(ours, theirs, strict=True)]
    if len(differences) != FOLDS:
        raise ValueError(f"the critical value is that of {FOLDS} folds")
    noise = CRITICAL * sqrt((1 / FOLDS + 1 / (FOLDS - 1)) * variance(differences))
    return (mean(differences) > noise) - (mean(differences) < -noise)
