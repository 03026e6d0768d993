"""From a request to its answer. A request that cannot be served gets a refusal as its answer."""

import json

from refimpl.core.errors import RefimplError, refusing
from refimpl.protocol.answers import Answer, write_fit
from refimpl.protocol.requests import expect, field, fit_request, only_fields, parse, read_queries
from refimpl.readings import Readings, load
lazy from refimpl.protocol.ops import answer_step

FIT_FIELDS = ("op", "method", "attributes", "classes", "rows", "params", "queries")


def solve(request: object, *, reading: Readings = None) -> Answer:
    """The answer to a request, both as `json` holds them. A reading applies to its own method."""
    readings = load(reading)
    try:
        with refusing():
            fields = expect(request, dict, "a request")
            if field(fields, "op", str) != "fit":
                return answer_step(fields, readings)
            only_fields(fields, FIT_FIELDS)
            model = fit_request(fields, readings)
            return write_fit(model, map(model.predict_values, read_queries(fields, model.schema)))
    except RefimplError as error:
        return _refusal(error)


def solve_line(line: str | bytes, reading: Readings = None) -> str:
    """The answer to one line of JSON, as one line of JSON."""
    try:
        answer = solve(parse(line), reading=reading)
    except RefimplError as error:
        answer = _refusal(error)
    return json.dumps(answer)


def _refusal(error: RefimplError) -> Answer:
    return {"error": error.code, "message": str(error)}
