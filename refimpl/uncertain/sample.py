"""The rows at one node of the uncertain tree, worked out only as far as they are needed.

A root with a thousand segments has a thousand children, most of which become leaves after a glance
at a row or two. And exact masses run to thousands of digits, so scores are first computed from
`rough` rows, whose weights are long integers in fixed point.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from refimpl.exact import Rational, exponent, shifted
from refimpl.uncertain.values import Row

SPARE_BITS = 80
"""In a rough mass, each piece is short by less than 2⁻⁷⁷ of the lightest row's weight."""


class Sample:
    """`counts` is the mass of each class. `width_bits` bounds the bits in an interval's width."""

    def __init__(
        self, counts: tuple[Rational, ...], source: Callable[[], Iterable[Row]], width_bits: int
    ) -> None:
        self.counts = counts
        self.width_bits = width_bits
        self._source = source

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows if "rows" in self.__dict__ else self._source())

    @cached_property
    def rows(self) -> list[Row]:
        """All the rows."""
        return list(self._source())

    @cached_property
    def places(self) -> int:
        """A rough weight is the true one times 2 to this power, rounded down."""
        return SPARE_BITS + self.width_bits - min(exponent(row.weight) for row in self.rows)

    @cached_property
    def rough(self) -> list[Row]:
        """The rows with rough weights."""
        places = self.places
        return [Row(n, label, shifted(w, places), values) for n, label, w, values in self.rows]

    def class_masses(self, rows: Iterable[Row]) -> list[Rational]:
        """The mass of each class among some rows."""
        masses: list[Rational] = [0] * len(self.counts)
        for row in rows:
            masses[row.label] += row.weight
        return masses
