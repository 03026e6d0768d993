"""The stand-ins for the plain functions of `core/`, which every method may use."""

from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import Any

from refimpl.core import flow, information, rows, shares
from refimpl.core.flow import Arrival, Prediction
from refimpl.core.information import Branches, Counts
from refimpl.core.steps import Function
from refimpl.exact import Number, approximate, deferred, exponent, real, shifted
from refimpl.exact.reals import EPSILON
from refimpl.fast.information import conditional_entropy, entropy, gain

LONG = 2_000
"""Bits in all the terms of a sum, past which it is not worth adding them up in advance."""


def by_method(plain: Function, *args: Any, **named: Any) -> Any:
    """Packed rows or cells answer for themselves, if they have a method of the function's name."""
    method = args and getattr(args[0], plain.__name__, None)
    return method(*args[1:], **named) if method else plain(*args, **named)


def prediction(plain: Function, arrivals: Sequence[Arrival], classes: Sequence[str]) -> Any:
    """A query that ends in one leaf has that leaf's proportions, which the node keeps."""
    if len(arrivals) > 1:
        return plain(arrivals, classes)
    chances = dict[str, Number](zip(classes, arrivals[0].source.proportions, strict=True))
    return Prediction(classes[arrivals[0].leaf.label], chances, arrivals)


def probabilities(plain: Function, weights: Counts, leaves: Branches) -> list[Number]:
    """One whose fraction could run to millions of digits is added up only if it must be."""
    numbers = (number for counts in (weights, *leaves) for number in counts)
    if sum(getattr(number, "denominator", 1).bit_length() for number in numbers) <= LONG:
        return list(plain(weights, leaves))
    rough = list(map(approximate, weights))
    exact = cache(lambda: plain(weights, [list(map(real, counts)) for counts in leaves]))
    by_class = list(zip(*map(_rough_proportions, leaves), strict=True))
    error = EPSILON * (len(leaves) + len(by_class))
    return [
        deferred(sum(map(mul, rough, parts)), error, lambda label: exact()[label], label)
        if any(counts[label] for counts in leaves)
        else 0
        for label, parts in enumerate(by_class)
    ]


def _rough_proportions(counts: Counts) -> list[float]:
    places = 64 - max(exponent(count) for count in counts if count)
    fixed = [shifted(count, places) for count in counts]
    total = sum(fixed)
    return [count / total for count in fixed]


STAND_INS: dict[Function, Function] = {
    information.entropy: entropy,
    information.conditional_entropy: conditional_entropy,
    information.gain: gain,
    flow.prediction: prediction,
    flow.probabilities: probabilities,
    **dict.fromkeys([rows.column, rows.missing, rows.known_values, rows.partition], by_method),
    **dict.fromkeys([rows.class_counts, rows.value_counts], by_method),
    **dict.fromkeys([shares.total_weight, shares.share_out], by_method),
}
