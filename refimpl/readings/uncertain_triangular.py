"""A value is likeliest at the middle of its interval, and its density falls to 0 at the ends."""

from refimpl.exact import Rational, ratio

method, rule = "uncertain", "uncertain.interval"


def cumulative(x: Rational, lo: Rational, hi: Rational) -> Rational:
    """F(x) = 2t² up to the middle and 1 − 2(1 − t)² beyond it, with t = (x − lo) / (hi − lo)"""
    t = ratio(x - lo, hi - lo)
    return 2 * t * t if 2 * t <= 1 else 1 - 2 * (1 - t) * (1 - t)
