"""C4.5 in the protocol."""

from refimpl.c45 import Prediction
from refimpl.c45.splits import NoSplit, Score
from refimpl.core.errors import InvalidData
from refimpl.core.numerals import read_number, write_number
from refimpl.core.steps import Steps
from refimpl.exact import Number
from refimpl.protocol.answers import Answer, write_numbers
from refimpl.protocol.fields import read_amount
from refimpl.protocol.methods import Shape
from refimpl.protocol.requests import Request, read_params

_FLOAT_RANGE = 1e100
"""The estimate is worked in floats, and squares its weight."""


def scores(score: Score | NoSplit, steps: Steps) -> dict[str, Number] | None:
    if isinstance(score, NoSplit) or not score.valid:
        return None
    return {"gain": score.gain, "gain_ratio": score.gain_ratio}


def details(prediction: Prediction) -> Answer:
    return {"probabilities": write_numbers(prediction.probabilities.values())}


def estimate(request: Request, steps: Steps) -> Answer:
    """U(n, e)."""
    n, e = read_amount(request, "weight"), read_amount(request, "errors")
    if e > n:
        raise InvalidData("'errors' must be at most 'weight'")
    if n > _FLOAT_RANGE:
        raise InvalidData(f"'weight' must be at most {_FLOAT_RANGE}")
    confidence = float(read_params(request, steps).confidence)
    errors = steps.estimated_errors(float(n), float(e), confidence)
    return {"estimate": write_number(read_number(errors))}


TREES = Shape()
OPS = {"estimate": (estimate, ("weight", "errors"))}
