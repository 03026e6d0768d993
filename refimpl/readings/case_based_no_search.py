"""A cluster in which every ratio is 0 is not searched: all its cases vote."""

from refimpl.case_based import vote, weights
from refimpl.exact import Number, Rational

method, rule = "case-based", "case-based.equal-weights"


def feature_weights(ratios: dict[int, Number]) -> dict[int, Rational]:
    """wₗ = the feature's gain ratio / the sum of them all; no weights if that is 0"""
    return weights.feature_weights(ratios) if any(ratios.values()) else {}


def nearest(distances: list[Number], k: int) -> list[int]:
    """The k nearest cases vote, or all of them if every distance is 0."""
    return vote.nearest(distances, k if any(distances) else len(distances))
