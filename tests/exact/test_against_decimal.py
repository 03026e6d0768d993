"""Random formulas, against the same formulas on decimals of far more digits than are checked."""

import math
import operator
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from refimpl.exact import compare, deferred, log2, nearly, real
from refimpl.exact.order import PRECISIONS

DIGITS = 300


def leaf(rng):
    number = Fraction(rng.randint(-40, 40), rng.randint(1, 12))
    number *= Fraction(10) ** rng.choice([0] * 12 + [-400, -320, -305, -160, 17, 154, 307, 400])
    truth = Decimal(number.numerator) / number.denominator
    if rng.random() < 0.2 and 1e-9 < abs(number) < 1e9:  # as wrong as its bound allows
        error = abs(float(number)) * rng.choice([1e-12, 1e-3, 0.9, 3])
        return deferred(
            float(number) + rng.choice([-0.99, 0.99]) * error, error, real, number
        ), truth
    return real(number), truth


def formula(rng, depth):
    """A `Real` and its value. No sum cancels so much that the decimal cannot be trusted."""
    if not depth:
        return leaf(rng)
    (a, x), (b, y) = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
    step = rng.choice(["add", "sub", "mul", "truediv", "log2", "exp2", "pow"])
    if step == "log2" and x and abs(abs(x) - 1) > 1e-20:
        return log2(abs(a)), abs(x).ln() / Decimal(2).ln()
    if step == "exp2" and abs(x) < 2000:
        return 2**a, 2**x
    if step == "pow" and x:
        power = Fraction(rng.randint(-5, 5), rng.randint(1, 3))
        return abs(a) ** power, abs(x) ** (Decimal(power.numerator) / power.denominator)
    if step in ("add", "sub", "mul", "truediv") and y and abs(abs(x / y) - 1) > 1e-20:
        return getattr(operator, step)(a, b), getattr(operator, step)(x, y)
    return a, x


@pytest.mark.parametrize("seed", range(4))
def test_floats_intervals_and_comparisons(seed):
    rng = random.Random(seed)
    with localcontext(prec=DIGITS):
        for _ in range(100):
            number, truth = formula(rng, rng.randint(1, 4))
            slack = abs(truth).scaleb(-200)
            if math.isfinite(number.error):
                assert abs(Decimal(number.approx) - truth) <= Decimal(number.error) + slack
            if interval := number.follow(PRECISIONS[0]):
                assert interval[0] - slack <= truth <= interval[1] + slack
            assert abs(nearly(number) - Fraction(truth)) * 10**33 <= abs(Fraction(truth))
            for places in (12, 15, 17, 39, 41, 100):
                for side in (-1, 1):
                    near = Fraction(truth + side * (abs(truth) or Decimal(1)).scaleb(-places))
                    assert compare(near, number) == side


def test_the_interval_of_a_long_fraction():
    rng = random.Random(1)
    for _ in range(200):
        above, below = (rng.getrandbits(rng.choice([10, 700, 9000])) + 1 for _ in range(2))
        number = Fraction(rng.choice([-1, 1]) * above, below)
        low, high = map(Fraction, real(number).follow(PRECISIONS[0]))
        assert low <= number <= high < low + abs(number) / 10**37


@pytest.mark.parametrize("step", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_an_error_bound_covers_the_worst_operands(step):
    rng = random.Random(1)

    def operand():
        approx = rng.uniform(-9, 9) * rng.choice([1, 1, 1e-310, 1e-170, 1e-20, 1e170, 1e307])
        error = abs(approx) * rng.choice([0, 0, 1e-16, 1e-3, 0.9])
        truth = Fraction(approx) + rng.choice([-1, 1]) * Fraction(error)
        return deferred(approx, error, real, truth), truth

    for _ in range(1_000):
        (a, x), (b, y) = operand(), operand()
        if math.isfinite((result := step(a, b)).error):
            assert abs(Fraction(result.approx) - step(x, y)) <= Fraction(result.error)
