"""Which arithmetic a request needs, judged by the closest of the comparisons that it rests on.

Margins are measured as the doubles recipe measures them. A tie that the rounding of shares or
weights breaks is left with a margin far below 10⁻⁶, so it needs no rule of its own.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isfinite
from typing import Any

from refimpl.conformance.calls import WatchedSteps, tree_calls
from refimpl.core.errors import RefimplError, refusing
from refimpl.core.steps import Reading
from refimpl.exact import Rational, Real, approximate
from refimpl.protocol.requests import Request, fit_request, read_queries

NO_TIES, EXACT_TIES, EXACT_ONLY = TIERS = ("no-ties", "exact-ties", "exact-only")
CLEAR_MARGIN = 1e-6


def tier_of(request: Request, readings: Sequence[Reading] = ()) -> str:
    """The tier of a `fit` request. One that is refused has no ties."""
    try:
        with refusing():
            return max(_tiers(request, readings), key=TIERS.index, default=NO_TIES)
    except RefimplError:
        return NO_TIES


def _tiers(request: Request, readings: Sequence[Reading]) -> Iterator[str]:
    fitted = fit_request(request, readings)
    table, steps = fitted.table, WatchedSteps(fitted.method, readings)
    assert table is not None
    model, queries = (
        fitted.learn(table, fitted.settings, steps),
        read_queries(request, fitted.schema),
    )
    for query in queries:
        model.predict_values(query)
    yield from (_tier_of_call(a, b) for a, b in [*steps.calls, *tree_calls(model.tree)])

    splits = [node.split for node in model.tree.walk() if node.split]
    for i, column in enumerate(table.columns):
        data = {*_ends(level) for level in column.levels}
        asked = {*_ends(query[i]) for query in queries}
        for low, high in pairwise(map(approximate, sorted(data | asked))):
            yield NO_TIES if low < high and isfinite(high - low) else EXACT_ONLY
        for cut in {cut for split in splits if split.attribute == i for cut in split.cuts or ()}:
            yield from (_tier_of_call(x, cut) for x in asked if x == cut or not {x, cut} & data)


def _tier_of_call(a: Any, b: Any) -> str:
    """Clearly apart, equal, or too close for doubles. Scores with logarithms have a floor of 1."""
    x, y = (approximate(n) if isinstance(n, (int, Fraction)) else float(n) for n in (a, b))
    floor = any(isinstance(number, (Real, float)) for number in (a, b))
    if isfinite(x - y) and abs(x - y) > CLEAR_MARGIN * max(floor, abs(x), abs(y)):
        return NO_TIES
    is_estimate = isinstance(a, float) or isinstance(b, float)  # C4.5's estimates prove no tie
    return EXACT_TIES if isfinite(x - y) and not is_estimate and a == b else EXACT_ONLY


def _ends(value: Any) -> list[Rational]:
    """The numbers in a cell: none, itself, or its pieces' end points."""
    pieces = value if isinstance(value, tuple) else [(value,)] * (value is not None)
    return [*piece[:2] for piece in pieces]
