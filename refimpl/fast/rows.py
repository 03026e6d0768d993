"""Rows packed as their positions in a table, with weights as integers.

To a plain step they are a sequence of `Row`s like any other. A *mass* is a weight in units of
1/`scale`: integers add many times faster than fractions. Most rows are whole, and need no weight.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from refimpl.core.rows import Row
from refimpl.core.table import Table
from refimpl.exact import Rational, ratio

FEW_KEYS = 24
"""Up to so many are each counted in a string of bytes."""
FEW_ROWS = 80
"""Up to so many are counted sooner than a `Counter` is made."""
ROOM = 250_000
"""How many rows' weights and attributes' scores a fit may keep, to save working them out again."""


class Store:
    """What all the rows of one fit share: their table, and what is worked out from it once."""

    def __init__(self, table: Table, refitted: bool = False) -> None:
        self.refitted = refitted
        """Whether C4.5 runs on these rows again and again, so that scores are worth keeping."""
        self.table, self.labels, self.columns = table, table.labels, table.columns
        self.classes = len(table.schema.classes)
        self.room = ROOM
        self._keys: dict[int, Sequence[int]] = {}

    @cached_property
    def values(self) -> list[Sequence[Any]]:
        """Each row's values."""
        columns = [map([*each.levels, None].__getitem__, each.codes) for each in self.columns]
        return list(zip(*columns, strict=True)) if columns else [()] * len(self.labels)

    def has_room(self, items: int) -> bool:
        """Whether so many more things may be remembered, which then count as taken."""
        if fits := items <= self.room:
            self.room -= items
        return fits

    def keys(self, attribute: int) -> Sequence[int]:
        """Each row's code and class as one integer, code · classes + class, ready to be counted."""
        if attribute not in self._keys:
            of, classes = self.columns[attribute], self.classes
            if (of.blank + 1) * classes <= 256:  # as digits of base 256, which never carry
                keys = int.from_bytes(bytes(of.codes)) * classes + self._labels_as_digits
                self._keys[attribute] = keys.to_bytes(len(self.labels))
            else:
                pairs = zip(of.codes, self.labels, strict=True)
                self._keys[attribute] = [code * classes + label for code, label in pairs]
        return self._keys[attribute]

    @cached_property
    def _labels_as_digits(self) -> int:
        return int.from_bytes(bytes(self.labels))


class _Listed(Sequence[Any]):
    """A sequence that can be iterated, and is otherwise seldom looked at."""

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __repr__(self) -> str:
        return repr(list(self))


class PackedRows(_Listed):
    """`whole` lists the rows of weight 1, and `parts` pairs each other row with its mass."""

    __slots__ = ("_masses", "_pick", "again", "barren", "memo", "parts", "scale", "store", "whole")

    def __init__(
        self, store: Store, whole: list[int], parts: Sequence[tuple[int, int]] = (), scale: int = 1
    ) -> None:
        self.store, self.whole, self.parts = store, whole, parts
        self.scale = scale if parts else 1
        self.again: Callable[[], PackedRows] | None = None
        """Finds these rows again, so that a node's record need not hold their weights."""
        self.memo: dict[Any, Any] = {}
        """What is known of these rows already: S1's rounds ask the same things again and again."""
        self.barren: frozenset[int] = frozenset()
        """The attributes that offer C4.5 no split of these rows, nor of any part of them."""
        self._pick: Callable[[Sequence[int]], Sequence[int]] | None = None
        self._masses: list[int] | None = None

    @classmethod
    def of(cls, table: Table, refitted: bool = False) -> "PackedRows":
        """All the table's rows."""
        return cls(Store(table, refitted), list(range(len(table))))

    def __len__(self) -> int:
        return len(self.whole) + len(self.parts)

    def __iter__(self) -> Iterator[Row]:
        values, labels = self.store.values, self.store.labels
        for row in self.whole:
            yield Row(values[row], labels[row], 1, row)
        for row, mass in self.parts:
            yield Row(values[row], labels[row], ratio(mass, self.scale), row)

    def pick(self, each_row: Sequence[int]) -> Sequence[int]:
        """The whole rows' items of a list that has one for each row of the table."""
        if len(self.whole) == len(each_row):
            return each_row
        if len(self.whole) < 2:
            return [each_row[row] for row in self.whole]
        self._pick = self._pick or itemgetter(*self.whole)
        return self._pick(each_row)

    def tally(self, keys: Sequence[int]) -> dict[int, int]:
        """The mass of each key that occurs, given every training row's key."""
        tally: dict[int, int] = {}
        if len(self.whole) > FEW_ROWS:
            tally = dict(Counter(self.pick(keys)))
        else:
            for row in self.whole:
                key = keys[row]
                tally[key] = tally[key] + 1 if key in tally else 1
        if not self.parts:
            return tally
        masses = {key: count * self.scale for key, count in tally.items()}
        for row, mass in self.parts:
            key = keys[row]
            masses[key] = masses.get(key, 0) + mass
        return masses

    @property
    def masses(self) -> list[int]:
        """The mass of each class."""
        if self._masses is None:
            masses, labels, scale = [0] * self.store.classes, self.store.labels, self.scale
            for row in self.whole:
                masses[labels[row]] += scale
            for row, mass in self.parts:
                masses[labels[row]] += mass
            self._masses = masses
        return self._masses

    def weights(self, masses: Sequence[int]) -> list[Rational]:
        """Masses of these rows as ordinary weights."""
        return list(masses) if self.scale == 1 else [ratio(mass, self.scale) for mass in masses]

    def by_value(self, attribute: int) -> list[list[int]]:
        """The class masses of each value of a nominal attribute, then of the blank."""
        classes = self.store.classes
        masses = self.by_key(attribute)
        return [masses[start : start + classes] for start in range(0, len(masses), classes)]

    def by_key(self, attribute: int) -> list[int]:
        """The same in one list."""
        keys, scale = self.store.keys(attribute), self.scale
        size = (self.store.columns[attribute].blank + 1) * self.store.classes
        if size <= FEW_KEYS and len(self.whole) > size:
            masses = list(map(bytes(self.pick(keys)).count, range(size)))
            if scale > 1:
                masses = [count * scale for count in masses]
        else:
            masses = [0] * size
            for key in self.pick(keys):
                masses[key] += scale
        for row, mass in self.parts:
            masses[keys[row]] += mass
        return masses


class PackedCells(_Listed):
    """One attribute's cells of some packed rows."""

    __slots__ = ("attribute", "rows")

    def __init__(self, rows: PackedRows, attribute: int) -> None:
        self.rows, self.attribute = rows, attribute

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[tuple[Any, int, Rational]]:
        return ((row.values[self.attribute], row.label, row.weight) for row in self.rows)
