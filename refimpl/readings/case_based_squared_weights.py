"""A feature's weight is squared along with its difference."""

from refimpl.case_based.distance import Case, Spans, Weights, difference
from refimpl.exact import Number

method, rule = "case-based", "case-based.distance"


def distance(query: Case, case: Case, weights: Weights, spans: Spans, p: int) -> Number:
    """dᵖ = Σ (wₗ·δₗ)ᵖ"""
    return sum((w * difference(query[f], case[f], spans[f])) ** p for f, w in weights.items())
