"""Long cuts, shortened for a picture only as far as they still divide the training values alike."""

from bisect import bisect_right
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from functools import cached_property

from refimpl.core.numerals import show_value
from refimpl.core.table import Table
from refimpl.exact import Rational, approximate

_LONG, _FEWEST = 8, 4
"""A cut is long past so many characters, and keeps at least so many digits."""


class ShortCuts:
    """Spells one attribute's cuts. Without the table, as in a saved model, they stay whole."""

    def __init__(self, table: Table | None, attribute: int) -> None:
        self.table, self.attribute = table, attribute
        self.used = False

    def __call__(self, cut: Rational) -> str:
        """The shortest decimal that has the same values, and ends of intervals, on each side."""
        whole = show_value(cut)
        for digits in range(_FEWEST, len(whole) - 3) if len(whole) > _LONG and self.table else ():
            for rounding in (ROUND_HALF_EVEN, ROUND_CEILING, ROUND_FLOOR):
                short = Fraction(Context(digits, rounding).divide(cut.numerator, cut.denominator))
                if bisect_right(self._values, short) == bisect_right(self._values, cut):
                    shorter = len(show_value(short)) < len(whole)
                    self.used |= shorter
                    return show_value(short) if shorter else whole
        return whole

    @cached_property
    def _values(self) -> list[Rational]:
        assert self.table is not None
        values: list[Rational] = []
        for value in self.table.columns[self.attribute].levels:
            is_interval = isinstance(value, tuple)
            values += [*piece[:2] for piece in value] if is_interval else [value]
        return sorted(values, key=by_size)


def by_size(value: Rational) -> tuple[float, Rational]:
    """A key that sorts long fractions quickly, and exactly."""
    return approximate(value), value
