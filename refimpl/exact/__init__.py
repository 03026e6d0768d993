"""Exact numbers with logarithms, so that a formula is written as a formula and its ties are true.

>>> log2(6) - log2(3), log2(3), 2 ** log2(3) == 3
(1, ≈1.58496, True)
"""

from refimpl.exact.order import TooClose
from refimpl.exact.rationals import Rational, approximate, exponent, on_one_scale, ratio, shifted
from refimpl.exact.reals import Number, Real, compare, deferred, log2, nearly, proved_equal, real

__all__ = [
    "Number",
    "Rational",
    "Real",
    "TooClose",
    "approximate",
    "compare",
    "deferred",
    "exponent",
    "log2",
    "nearly",
    "on_one_scale",
    "proved_equal",
    "ratio",
    "real",
    "shifted",
]
