"""Arithmetic on intervals of decimals. Each end is rounded outward, so the truth stays inside."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import lru_cache, reduce

from refimpl.exact.rationals import Rational, exponent, shifted

Interval = tuple[Decimal, Decimal]
Operation = Callable[[Context, Decimal, Decimal], Decimal]
MAX_EXPONENT = 99_999


class Intervals:
    """The steps of a recipe, to so many digits. Where those are too few, a step gives None."""

    def __init__(self, digits: int) -> None:
        self.down = Context(digits, ROUND_FLOOR, -MAX_EXPONENT, MAX_EXPONENT)
        self.up = Context(digits, ROUND_CEILING, -MAX_EXPONENT, MAX_EXPONENT)

    def constant(self, number: Rational) -> Interval:
        above, below, bits = number.numerator, number.denominator, 4 * self.up.prec
        if above.bit_length() + below.bit_length() < 8 * bits:
            return self.down.divide(above, below), self.up.divide(above, below)
        places = bits - exponent(number)  # Decimal is slow to take in a long integer
        leading, unit = shifted(number, places), self.up.power(2, -places)
        return self.product((Decimal(leading), Decimal(leading + 1)), self._around(unit, unit))

    def total(self, *terms: Interval) -> Interval:
        lows, highs = zip(*terms, strict=True)
        return reduce(self.down.add, lows), reduce(self.up.add, highs)

    def product(self, a: Interval, b: Interval) -> Interval:
        return self._corners(Context.multiply, a, b)

    def quotient(self, a: Interval, b: Interval) -> Interval | None:
        return None if b[0] <= 0 <= b[1] else self._corners(Context.divide, a, b)

    def log2(self, a: Interval) -> Interval | None:
        return None if a[0] <= 0 else self._corners(Context.divide, _ln(self, a), _ln(self, _TWO))

    def exp2(self, a: Interval) -> Interval:
        return self._around(*map(self.up.exp, self.product(a, _ln(self, _TWO))))

    def _corners(self, operation: Operation, a: Interval, b: Interval) -> Interval:
        lows = [operation(self.down, x, y) for x in a for y in b]
        return min(lows), max([operation(self.up, x, y) for x in a for y in b])

    def _around(self, low: Decimal, high: Decimal) -> Interval:
        """Two last places wider, for the functions that do not round in a given direction."""
        down, up = self.down.next_minus, self.up.next_plus
        return down(down(low)), up(up(high))


_TWO = (Decimal(2), Decimal(2))


@lru_cache(maxsize=4096)
def _ln(to: Intervals, a: Interval) -> Interval:
    """One slow logarithm serves both ends, since ln(high) ≤ ln(low) + (high − low) / low."""
    low, high = a
    least, most = to._around(log := to.up.ln(low), log)
    return least, to.up.add(most, to.up.divide(to.up.subtract(high, low), low))
