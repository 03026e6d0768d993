"""Exact numbers with logarithms: a small library that knows nothing of trees."""

from refimpl.exact.bits import log2
from refimpl.exact.rationals import (
    Rational,
    approximate,
    exponent,
    on_one_scale,
    ratio,
    shifted,
)
from refimpl.exact.reals import Number, Real, compare, nearly

__all__ = [
    "Number",
    "Rational",
    "Real",
    "approximate",
    "compare",
    "exponent",
    "log2",
    "nearly",
    "on_one_scale",
    "ratio",
    "shifted",
]
