"""Which arithmetic a request needs, judged by the closest of the comparisons that it rests on.

The margin of a comparison is |a − b| / max(1, |a|, |b|), the measure in which doubles take 10⁻⁹
for a tie. A tie that the rounding of shares or weights breaks is left with a margin far below
10⁻⁶, so it needs no rule of its own.
"""

from itertools import chain
from math import isfinite

from refimpl.conformance.calls import Call, fit_calls, prediction_calls
from refimpl.core.errors import RefimplError
from refimpl.exact import approximate
from refimpl.exact.reals import Number, Real, compare
from refimpl.protocol.requests import Request, fit_request, read_queries

NO_TIES, EXACT_TIES, EXACT_ONLY = TIERS = ("no-ties", "exact-ties", "exact-only")
CLEAR_MARGIN = 1e-6


def tier_of(request: Request) -> str:
    """The tier of a `fit` request. One that is refused has no ties."""
    call = closest_call(request)
    return NO_TIES if call is None else tier_of_call(call)


def closest_call(request: Request) -> Call | None:
    """The first comparison that puts the request in its tier, or None if all are clear."""
    try:
        model = fit_request(request)
        queries = read_queries(request, model.schema)
    except RefimplError:
        return None
    tie = None
    for call in chain(fit_calls(model), *[prediction_calls(model, query) for query in queries]):
        tier = tier_of_call(call)
        if tier == EXACT_ONLY:
            return call
        if tier == EXACT_TIES and tie is None:
            tie = call
    return tie


def tier_of_call(call: Call) -> str:
    """Whether two numbers are clearly apart, exactly equal, or too close for doubles."""
    a, b = _as_float(call.a), _as_float(call.b)
    if not isfinite(a) or not isfinite(b):
        return EXACT_ONLY
    if abs(a - b) >= CLEAR_MARGIN * max(1, abs(a), abs(b)):
        return NO_TIES
    if isinstance(call.a, float) or isinstance(call.b, float):  # C4.5's estimates prove no tie
        return EXACT_ONLY
    return EXACT_ONLY if compare(call.a, call.b) else EXACT_TIES


def _as_float(number: Number | float) -> float:
    if isinstance(number, Real):
        return number.approx if number.error < CLEAR_MARGIN / 100 else float(number)
    return number if isinstance(number, float) else approximate(number)
