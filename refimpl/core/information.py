"""Entropy, gain and gain ratio [standard].

`counts` holds one count per class, and `branches` holds the counts of each branch of a split.
Only proportions matter, so counts may be in any unit.
"""

from collections.abc import Sequence
from math import log2

from refimpl.exact import Rational, on_one_scale
from refimpl.exact.bits import ZERO, Bits, Quotient, compact, mean
from refimpl.exact.logarithms import Form

Counts = Sequence[Rational]
Branches = Sequence[Counts]

_ERROR_PER_TERM = 2.0**-46


def entropy(counts: Counts) -> Bits:
    """H(c) = −Σ pᵢ·log₂(pᵢ), where pᵢ = cᵢ/n."""
    n = sum(counts)
    bits = 0.0
    for count in filter(None, counts):
        if count == n:
            return ZERO
        if p := float(count / n):
            bits -= p * log2(p)
    return Bits(bits, _ERROR_PER_TERM * len(counts), (_exact_entropy, counts))


def conditional_entropy(branches: Branches) -> Bits:
    """Σ (nᵥ/n)·H(cᵥ): the entropy that is left once the branch is known."""
    return mean(list(map(entropy, branches)), sizes(branches))


@compact
def gain(branches: Branches) -> Bits:
    """H(c) − the conditional entropy: what knowing the branch tells about the class."""
    return entropy(totals(branches)) - conditional_entropy(branches)


def split_information(branches: Branches) -> Bits:
    """H(n₁, n₂, …): the entropy of the branch itself."""
    return entropy(sizes(branches))


def gain_ratio(gain: Bits, split_information: Bits) -> Quotient | int:
    """The gain divided by the split information, or 0 when that is 0."""
    return Quotient(gain, split_information) if split_information else 0


def sizes(branches: Branches) -> list[Rational]:
    """nᵥ: the size of each branch."""
    return list(map(sum, branches))


def totals(branches: Branches) -> list[Rational]:
    """c: the count of each class over all the branches."""
    return list(map(sum, zip(*branches, strict=True)))


def _exact_entropy(counts: Counts) -> Form:
    """The same entropy with its logarithms left unevaluated: (n·log₂ n − Σ c·log₂ c) / n."""
    whole, _ = on_one_scale(list(filter(None, counts)))
    n = sum(whole)
    terms = {n: n}
    for count in whole:
        terms[count] = terms.get(count, 0) - count
    return Form({r: c for r, c in terms.items() if r > 1}, n or 1)
