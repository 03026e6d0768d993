"""Entropies as floats with an error bound. The plain formula runs only for a close comparison."""

from collections.abc import Sequence
from itertools import chain, pairwise
from math import log2
from typing import Any

from refimpl.core.information import Branches, Counts, sizes, totals
from refimpl.core.steps import Function
from refimpl.exact import Number, Real, deferred
from refimpl.exact.reals import TINY

ERROR_PER_TERM = 2.0**-47


def rough_entropy(counts: Counts) -> float:
    """H in floats."""
    n, bits = sum(counts), 0.0
    for count in filter(None, counts):
        if p := float(count / n):
            bits -= p * log2(p)
    return bits


def rough_gain(branches: Branches) -> float:
    """gain = H(class) + H(branch) − H(branch and class)"""
    cells = list(chain(*branches))
    return rough_entropy(totals(branches)) + rough_entropy(sizes(branches)) - rough_entropy(cells)


def entropy(plain: Function, counts: Counts) -> Number:
    return deferred(rough_entropy(counts), _error(counts), plain, tuple(counts))


def conditional_entropy(plain: Function, branches: Branches) -> Number:
    cells = list(chain(*branches))
    rough = rough_entropy(cells) - rough_entropy(sizes(branches))
    return deferred(rough, 2 * _error(cells), plain, list(map(tuple, branches)))


def gain(plain: Function, branches: Branches) -> Number:
    rough, error = rough_gain(branches), 3 * _error(list(chain(*branches)))
    if rough <= error and tells_nothing(branches):
        return 0
    return deferred(rough, error, plain, list(map(tuple, branches)))


def tells_nothing(branches: Branches) -> bool:
    """Whether all the branches have the same proportions, so that the gain is exactly 0."""
    filled = [(counts, sum(counts)) for counts in branches if any(counts)]
    return all(
        a * m == b * n
        for (one, n), (other, m) in pairwise(filled)
        for a, b in zip(one, other, strict=True)
    )


def _error(counts: Sequence[Any]) -> float:
    """Of one entropy. A count that is itself known only roughly adds to it."""
    loose = [count.error / (abs(count.approx) + TINY) for count in counts if type(count) is Real]
    return ERROR_PER_TERM * len(counts) + 64 * sum(loose)
