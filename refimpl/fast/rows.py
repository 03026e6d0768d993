"""Rows packed as their positions in a table, with weights as integers.

To a plain step they are a sequence of `Row`s like any other. A *mass* is a weight in units of
1/`scale`: integers add many times faster than fractions. Most rows are whole, and need no weight.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import gcd
from operator import itemgetter
from typing import Any

from refimpl.core.rows import Classes, Row, Values, known_values
from refimpl.core.shares import shares
from refimpl.core.steps import Function
from refimpl.core.table import Table
from refimpl.core.tree import Split
from refimpl.exact import Rational, ratio
from refimpl.fast.store import Store

FEW_KEYS = 64
"""Up to so many are each counted in a string of bytes."""
FEW_ROWS = 80
"""Up to so many are counted sooner than a `Counter` is made."""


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

    def __len__(self) -> int:
        return len(self.whole) + len(self.parts)

    def __iter__(self) -> Iterator[Row]:
        values, labels = self.store.table.by_row, self.store.labels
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
            self._masses = self.masses_of(self.store.labels, self.store.classes)
        return self._masses

    def weights(self, masses: Sequence[int]) -> list[Rational]:
        """Masses of these rows as ordinary weights."""
        return list(masses) if self.scale == 1 else [ratio(mass, self.scale) for mass in masses]

    def by_key(self, attribute: int) -> list[int]:
        """The mass of each of `Store.keys`, for a nominal attribute: the blank's come last."""
        size = (self.store.columns[attribute].blank + 1) * self.store.classes
        return self.masses_of(self.store.keys(attribute), size)

    def masses_of(self, keys: Sequence[int], size: int) -> list[int]:
        """The mass of each key below `size`, given every training row's key."""
        scale = self.scale
        if size <= FEW_KEYS and len(self.whole) > 4 * size + 16:
            masses = list(map(bytes(self.pick(keys)).count, range(size)))
            if scale > 1:
                masses = [count * scale for count in masses]
        else:
            masses = [0] * size
            for row in self.whole:
                masses[keys[row]] += scale
        for row, mass in self.parts:
            masses[keys[row]] += mass
        return masses

    def by_value(self, attribute: int) -> list[list[int]]:
        """The same in a list for each value, without the blank."""
        masses, size = self.by_key(attribute), self.store.classes
        return [masses[start : start + size] for start in range(0, len(masses) - size, size)]

    def class_counts(self, classes: Classes) -> list[Rational]:
        return self.weights(self.masses)

    def column(self, attribute: int) -> PackedCells:
        return PackedCells(self, attribute)

    def partition(self, split: Split, values: Values = None) -> list[PackedRows]:
        """For a split with at most one cut."""
        of, cut = self.store.columns[split.attribute], split.cut
        codes, blank = of.codes, of.blank
        if cut is None:
            whole: list[list[int]] = [[] for _ in range(blank + 1)]
            for row in self.whole:
                whole[codes[row]].append(row)
        else:
            points, scale = of.grid
            above = bisect_right(points, cut.numerator * scale // cut.denominator)
            whole = [
                [row for row in self.whole if codes[row] < above],
                [row for row in self.whole if above <= codes[row] < blank],
                [row for row in self.whole if codes[row] == blank] if of.has_blanks else [],
            ]
        parts: list[list[tuple[int, int]]] = [[] for _ in whole]
        for part in self.parts:
            code = codes[part[0]]
            parts[code if cut is None else (code >= above) + (code == blank)].append(part)
        return [PackedRows(self.store, *p, self.scale) for p in zip(whole, parts, strict=True)]

    def divided(self, split: Split) -> list[PackedRows]:
        """The rows of each branch, with their shares of those whose value is missing."""
        *branches, without = self.partition(split)
        if not without:
            return branches
        known = [sum(branch.masses) * (self.scale // branch.scale) for branch in branches]
        return list(map(partial(_with_share, without), branches, shares(known)))

    def share_out(self, split: Split, values: Values = None) -> list[PackedRows]:
        """The same, remembered. Branches that hold weights are told how to be found again."""
        if known_already := self.memo.get(split):
            return list(known_already)
        branches = self.divided(split)
        for branch in branches:
            branch.barren = self.barren
        if weights := sum(len(branch.parts) for branch in branches):
            parent = self.again or (lambda: self)
            siblings = cache(lambda: parent().share_out(split))
            for position, branch in enumerate(branches):
                branch.again = partial(lambda b: siblings()[b], position)
        if self.store.has_room(weights + len(self.whole) // 16 * self.store.refitted):
            self.memo[split] = branches
        return branches


def packed_rows(plain: Function, table: Table, refitted: bool = False) -> PackedRows:
    return PackedRows(Store(table, refitted), list(range(len(table))))


def _with_share(others: PackedRows, rows: PackedRows, share: Rational) -> PackedRows:
    if not share:
        return rows
    scale = max(rows.scale, others.scale)  # siblings: each has their parent's scale, or 1
    above, below = share.numerator, share.denominator
    parts = [(row, mass * below) for row, mass in rows.parts]
    parts += [(row, mass * above) for row, mass in others.parts]
    parts += [(row, scale * above) for row in others.whole]
    common = gcd(scale * below, *{mass for _, mass in parts})
    if common > 1:
        parts = [(row, mass // common) for row, mass in parts]
    return PackedRows(rows.store, rows.whole, parts, scale * below // common)


class PackedCells(_Listed):
    """One attribute's cells of some packed rows."""

    __slots__ = ("attribute", "of", "rows")

    def __init__(self, rows: PackedRows, attribute: int) -> None:
        self.rows, self.attribute, self.of = rows, attribute, rows.store.columns[attribute]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[tuple[Any, int, Rational]]:
        return ((row.values[self.attribute], row.label, row.weight) for row in self.rows)

    def missing(self) -> Sequence[Any]:
        if not self.of.has_blanks:
            return []
        rows, codes, blank = self.rows, self.of.codes, self.of.blank
        whole = [row for row in rows.whole if codes[row] == blank]
        parts = [part for part in rows.parts if codes[part[0]] == blank]
        return PackedCells(PackedRows(rows.store, whole, parts, rows.scale), self.attribute)

    def known_values(self) -> Sequence[Rational]:
        return self.of.levels if len(self) == len(self.of.codes) else known_values(self)

    def class_counts(self, classes: Classes) -> list[Rational]:
        return self.rows.class_counts(classes)

    def total_weight(self) -> Rational:
        return ratio(sum(self.rows.masses), self.rows.scale)

    def value_counts(self, values: Values, classes: Classes) -> list[list[Rational]]:
        return list(map(self.rows.weights, self.rows.by_value(self.attribute)))
