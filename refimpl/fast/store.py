"""What all the packed rows of one fit share."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from refimpl.core.table import Table

ROOM = 250_000
"""How many rows' weights and attributes' scores a fit may keep, to save working them out again."""


class Store:
    """A table, and what is worked out from it once."""

    def __init__(self, table: Table, refitted: bool = False) -> None:
        self.refitted = refitted
        """Whether C4.5 runs on these rows again and again, so that scores are worth keeping."""
        self.table, self.labels, self.columns = table, table.labels, table.columns
        self.classes = len(table.schema.classes)
        self.limits: tuple[Any, ...] = ()
        """C4.5's `min_rows` and `min_gap`, under which alone the rows' scores hold."""
        self.room = ROOM
        self._keys: dict[int, Sequence[int]] = {}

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
