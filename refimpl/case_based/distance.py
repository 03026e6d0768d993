"""S3, the weighted distance [standard] for p = 2, and an [extension] for other p.

The claim names a weighted Euclidean distance, but its formula (2-7) is lost.
How two values differ, δ, is a [reading]. Distances are kept as dᵖ, which is a fraction and puts the
cases in the same order as d does.

>>> cases, spans = [[10, "hum"], [30, "hum"], [20, None]], [span([10, 30, 20]), None]
>>> print(*distances([15, "hum"], cases, weights={0: 2, 1: 1}, spans=spans))
1/8 9/8 9/8
"""

from collections.abc import Mapping, Sequence
from typing import Any

from refimpl.exact import Number, Rational, ratio

Case = Any
"""A case's values or a query's: a list, or a dict by feature."""
Weights = Mapping[Any, Rational]
Spans = Any
"""By feature likewise: a numeric one's range, or None for a nominal one."""


def span(values: Sequence[Rational]) -> Rational:
    """range = the largest value in the training set − the smallest"""
    return max(values) - min(values) if values else 0


def difference(x: Any, y: Any, span: Rational | None) -> Number:
    """δ = |x − y| / range for numbers, 0 or 1 for names, and 1 if either is missing"""
    if x is None or y is None:
        return 1
    if span is None:
        return int(x != y)
    return ratio(abs(x - y), span) if span else 0


def distance(query: Case, case: Case, weights: Weights, spans: Spans, p: int = 2) -> Number:
    """dᵖ = Σ wₗ·δₗᵖ"""
    return sum(w * difference(query[f], case[f], spans[f]) ** p for f, w in weights.items())


def distances(
    query: Case, cases: Sequence[Case], weights: Weights, spans: Spans, p: int = 2
) -> list[Number]:
    """dᵖ from the query to each case."""
    return [distance(query, case, weights, spans, p) for case in cases]
