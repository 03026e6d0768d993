"""Entropy, gain and gain ratio [standard].

`counts` holds one count per class, and `branches` holds the counts of each branch of a split.
Only proportions matter, so counts may be in any unit.
"""

from collections.abc import Sequence

from refimpl.exact import Rational, Real, log2, ratio, real

Counts = Sequence[Rational]
Branches = Sequence[Counts]


def entropy(counts: Counts) -> Real:
    """H(c) = −Σ pᵢ·log₂(pᵢ), where pᵢ = cᵢ/n."""
    n = sum(counts)
    return real(-sum(p * log2(p) for p in [ratio(c, n) for c in counts if c]))


def conditional_entropy(branches: Branches) -> Real:
    """Σ (nᵥ/n)·H(cᵥ): the entropy that is left once the branch is known."""
    n = sum(sizes(branches))
    return real(sum(ratio(sum(b), n) * entropy(b) for b in branches if any(b)))


def gain(branches: Branches) -> Real:
    """H(c) − the conditional entropy: what knowing the branch tells about the class."""
    return entropy(totals(branches)) - conditional_entropy(branches)


def split_information(branches: Branches) -> Real:
    """H(n₁, n₂, …): the entropy of the branch itself."""
    return entropy(sizes(branches))


def gain_ratio(gain: Real, split_information: Real) -> Real | int:
    """The gain divided by the split information, or 0 when that is 0."""
    return gain / split_information if split_information else 0


def sizes(branches: Branches) -> list[Rational]:
    """nᵥ: the size of each branch."""
    return list(map(sum, branches))


def totals(branches: Branches) -> list[Rational]:
    """c: the count of each class over all the branches."""
    return list(map(sum, zip(*branches, strict=True)))
