"""The objective adds up the largest cardinality of each branch."""

from refimpl.core.information import Branches
from refimpl.exact import Number

method, rule = "uncertain", "uncertain.largest-ratio"


def objective(branches: Branches) -> Number:
    """objective = Σ over the branches of the largest PC"""
    return sum(map(max, branches))
