"""Entropies as floats with an error bound. The plain formula runs only for a close comparison."""

from collections.abc import Sequence
from itertools import chain, pairwise
from math import log2
from typing import Any

from refimpl.core.information import Branches, Counts, sizes, totals
from refimpl.core.steps import Function
from refimpl.exact import Number, Real, deferred
from refimpl.exact.reals import TINY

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
    each = sizes(branches)
    n, bits = sum(each), 0.0
    for size, counts in zip(each, branches, strict=True):
        if size:
            bits += float(size / n) * rough_entropy(counts)
    return bits


def rough_gain(branches: Branches) -> float:
    """The gain, in floats."""
    return rough_entropy(totals(branches)) - rough_conditional_entropy(branches)


def entropy(plain: Function, counts: Counts) -> Number:
    return deferred(rough_entropy(counts), _error([counts]), plain, tuple(counts))


def conditional_entropy(plain: Function, branches: Branches) -> Number:
    rough = rough_conditional_entropy(branches)
    return deferred(rough, _error(branches), plain, list(map(tuple, branches)))


def gain(plain: Function, branches: Branches) -> Number:
    rough, error = rough_gain(branches), 2 * _error(branches)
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


def _error(branches: Sequence[Sequence[Any]]) -> float:
    """A count that is itself known only roughly adds to it."""
    loose = [c.error / (abs(c.approx) + TINY) for c in chain(*branches) if type(c) is Real]
    terms = len(branches) + max(map(len, branches), default=0)
    return ERROR_PER_TERM * terms + 128 * sum(loose)
