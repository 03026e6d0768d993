"""Entropy, gain and gain ratio [standard].

`counts` holds one count per class, and `branches` holds the counts of each branch of a split.

>>> outlook = [[2, 3], [4, 0], [3, 2]]
>>> totals(outlook), sizes(outlook)
([9, 5], [5, 4, 5])
>>> print(f"{entropy([9, 5]):.3f} − {conditional_entropy(outlook):.3f} = {gain(outlook):.3f}")
0.940 − 0.694 = 0.247
>>> print(f"{gain_ratio(gain(outlook), split_information(outlook)):.3f}")
0.156
"""

from collections.abc import Sequence

from refimpl.exact import Number, Rational, log2, ratio

Counts = Sequence[Rational]
Branches = Sequence[Counts]


def proportions(counts: Counts) -> list[Rational]:
    """pᵢ = cᵢ / n"""
    n = sum(counts)
    return [ratio(count, n) if count else 0 for count in counts]


def entropy(counts: Counts) -> Number:
    """H = −Σ p·log₂ p"""
    return -sum(p * log2(p) for p in proportions(counts) if p)


def conditional_entropy(branches: Branches) -> Number:
    """entropy left = Σ (nᵥ/n)·H(branch v)"""
    parts = proportions(sizes(branches))
    return sum(part * entropy(counts) for part, counts in zip(parts, branches, strict=True) if part)


def gain(branches: Branches) -> Number:
    """gain = H − entropy left"""
    return entropy(totals(branches)) - conditional_entropy(branches)


def split_information(branches: Branches) -> Number:
    """split info = H(n₁, n₂, …)"""
    return entropy(sizes(branches))


def gain_ratio(gain: Number, split_information: Number) -> Number:
    """gain ratio = gain / split info, or 0 when that is 0"""
    return ratio(gain, split_information) if split_information else 0


def sizes(branches: Branches) -> list[Rational]:
    """nᵥ: the size of each branch."""
    return [sum(counts) for counts in branches]


def totals(branches: Branches) -> list[Rational]:
    """c: the count of each class over all the branches."""
    return [sum(counts) for counts in zip(*branches, strict=True)]


def majority(counts: Sequence[Number]) -> int:
    """The class with the largest count; the earlier one on a tie."""
    return counts.index(max(counts))


def is_pure(counts: Counts) -> bool:
    """Whether just one class has any weight."""
    return len([count for count in counts if count]) == 1
