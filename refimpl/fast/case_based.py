"""The classifier's stand-ins. Floats shortlist the nearest cases, and the plain step decides."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from heapq import nsmallest
from math import inf
from operator import add
from typing import Any, cast

from refimpl.case_based import distance as plain_distance
from refimpl.case_based import vote
from refimpl.case_based.distance import Case, Spans, Weights, difference
from refimpl.core.rows import Rows, training_rows
from refimpl.core.steps import Function
from refimpl.exact import Rational, approximate, ratio
from refimpl.exact.reals import EPSILON, TINY
from refimpl.fast import c45
from refimpl.fast.rows import PackedRows, packed_rows


def neighbours(
    plain: Function, query: Case, cluster: Rows, weights: Weights, spans: Spans, p: int, k: int
) -> Any:
    if type(cluster) is PackedRows and len(cluster) > k:
        with suppress(OverflowError):
            cluster = PackedRows(cluster.store, _shortlist(query, cluster, weights, spans, p, k))
    return plain(query, cluster, weights, spans, p, k)


def _shortlist(
    query: Case, cluster: PackedRows, weights: Weights, spans: Spans, p: int, k: int
) -> list[int]:
    """The cases that may be among the k nearest. Of those that are alike, k are enough."""
    rough, codes = [0.0] * len(cluster), []
    for feature, weight in weights.items():
        if (x := query[feature]) is None:
            continue  # all the cases are equally far from a missing value
        of, w = cluster.store.columns[feature], approximate(weight)
        if not 1e-20 < w < 1e20 and weight:  # past these, TINY does not cover an underflow
            raise OverflowError
        codes.append(column := cluster.pick(of.codes))
        terms: Callable[[int], float]
        if (span := spans[feature]) is None:
            terms = [w * (code != x) for code in range(of.blank + 1)].__getitem__
        else:
            points, scale = of.grid
            below = x.denominator * scale * span.numerator or inf
            above, finer = x.numerator * scale * span.denominator, x.denominator * span.denominator
            known = set(column) - {of.blank}
            gaps = {c: w * (abs(points[c] * finer - above) / below) ** p for c in known}
            terms = (gaps | {of.blank: w}).__getitem__
        rough = list(map(add, rough, map(terms, column)))
    bar = nsmallest(k, rough)[-1] * (1 + EPSILON * (p + len(weights))) + TINY
    alike: dict[tuple[int, ...], list[int]] = {}
    for i in [i for i, distance in enumerate(rough) if distance <= bar]:
        alike.setdefault(tuple([column[i] for column in codes]), []).append(cluster.whole[i])
    return sorted(row for rows in alike.values() for row in rows[:k])


def distance(
    plain: Function, query: Any, case: Any, weights: Weights, spans: Any, p: int = 2
) -> Rational:
    """The terms are added as they are, and the sum is reduced once."""
    above, below = 0, 1
    for feature, w in weights.items():
        if delta := cast(Rational, difference(query[feature], case[feature], spans[feature])):
            under = w.denominator * delta.denominator**p
            above, below = above * under + w.numerator * delta.numerator**p * below, below * under
    return ratio(above, below)


STAND_INS: dict[Function, Function] = {
    **c45.STAND_INS,
    training_rows: partial(packed_rows, refitted=True),
    vote.neighbours: neighbours,
    plain_distance.distance: distance,
}
