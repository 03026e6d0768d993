"""The objective is the plain gain of the masses."""

from refimpl.core.information import Branches, gain
from refimpl.exact import Number

method, rule = "uncertain", "uncertain.largest-ratio"


def objective(branches: Branches) -> Number:
    """objective = gain"""
    return gain(branches)
