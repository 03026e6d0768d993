"""Entropies as floats with an error bound. The plain formula runs only for a close comparison."""

from itertools import pairwise
from math import log2

from refimpl.core.information import Branches, Counts
from refimpl.core.steps import Function
from refimpl.exact import Number, deferred

ERROR_PER_TERM = 2.0**-46


def rough_entropy(counts: Counts) -> float:
    """H in floats."""
    n, bits = sum(counts), 0.0
    for count in filter(None, counts):
        if p := float(count / n):
            bits -= p * log2(p)
    return bits


def rough_conditional_entropy(branches: Branches) -> float:
    """The entropy left, in floats."""
    sizes = list(map(sum, branches))
    n, bits = sum(sizes), 0.0
    for size, counts in zip(sizes, branches, strict=True):
        if size:
            bits += float(size / n) * rough_entropy(counts)
    return bits


def entropy(plain: Function, counts: Counts) -> Number:
    return deferred(rough_entropy(counts), ERROR_PER_TERM * len(counts), plain, tuple(counts))


def conditional_entropy(plain: Function, branches: Branches) -> Number:
    return deferred(rough_conditional_entropy(branches), _error(branches), plain, branches)


def gain(plain: Function, branches: Branches) -> Number:
    before = rough_entropy(list(map(sum, zip(*branches, strict=True))))
    rough = before - rough_conditional_entropy(branches)
    if rough <= (error := 2 * _error(branches)) and tells_nothing(branches):
        return 0
    return deferred(rough, error, plain, branches)


def tells_nothing(branches: Branches) -> bool:
    """Whether all the branches have the same proportions, so that the gain is exactly 0."""
    filled = [(counts, sum(counts)) for counts in branches if any(counts)]
    return all(
        a * m == b * n
        for (one, n), (other, m) in pairwise(filled)
        for a, b in zip(one, other, strict=True)
    )


def _error(branches: Branches) -> float:
    return ERROR_PER_TERM * (len(branches) + max(map(len, branches), default=0))
