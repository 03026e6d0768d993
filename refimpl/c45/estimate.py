"""The pessimistic error estimate [standard]: the one place where floating point decides.

>>> round(estimated_errors(6, 0, confidence=0.25), 3), round(estimated_errors(16, 1, 0.25), 3)
(1.238, 2.476)
"""

from math import expm1, log, sqrt
from statistics import NormalDist


def estimated_errors(n: float, e: float, confidence: float) -> float:
    """U(n, e) = an upper confidence limit on the errors of a leaf of weight n with e errors"""
    if n == 0:
        return 0.0
    if e < 1:
        none_wrong = -n * expm1(log(confidence) / n)  # n (1 − CF^(1/n)), with no digits lost
        return (1 - e) * none_wrong + e * estimated_errors(n, 1, confidence)
    if e + 0.5 >= n:
        return max(n, e)
    z = NormalDist().inv_cdf(1 - confidence)
    f = (e + 0.5) / n
    spread = sqrt(f / n - f**2 / n + z**2 / (4 * n**2))
    return n * (f + z**2 / (2 * n) + z * spread) / (1 + z**2 / n)
