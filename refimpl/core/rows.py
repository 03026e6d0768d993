"""The rows that reach a node, each with its weight.

Weights are integers in units of 1/`scale`, and so are the *masses* that sum them: integers add
many times faster than fractions. Most rows are whole, and those need no weights at all.
"""

from collections import Counter
from collections.abc import Sequence
from math import gcd
from operator import itemgetter

from refimpl.core.table import Table
from refimpl.exact import Rational, ratio

Masses = list[int]
"""One mass per class."""


class Rows:
    """`whole` lists the rows of weight 1, and `parts` pairs each other row with its weight."""

    __slots__ = ("_masses", "_pick", "parts", "scale", "table", "whole")

    def __init__(
        self, table: Table, whole: list[int], parts: Sequence[tuple[int, int]] = (), scale: int = 1
    ) -> None:
        self.table = table
        self.whole = whole
        self.parts = parts
        self.scale = scale if parts else 1
        self._pick = itemgetter(*whole) if len(whole) > 1 else None
        self._masses: Masses | None = None

    @classmethod
    def of(cls, table: Table) -> "Rows":
        """All the table's rows."""
        return cls(table, list(range(len(table))))

    def __len__(self) -> int:
        return len(self.whole) + len(self.parts)

    def same_as(self, fewer: "Rows") -> bool:
        """Whether these rows, which include all the `fewer` ones, are no more than those."""
        return fewer is self or (not self.parts and len(self.whole) == len(fewer.whole))

    def weights(self) -> dict[int, Rational]:
        """Each row's weight."""
        parts = {row: ratio(weight, self.scale) for row, weight in self.parts}
        return dict(sorted({**dict.fromkeys(self.whole, 1), **parts}.items()))

    def tally(self, keys: Sequence[int]) -> dict[int, int]:
        """The mass of each key that occurs, given every training row's key."""
        tally = Counter(self._pick(keys) if self._pick else [keys[row] for row in self.whole])
        if not self.parts:
            return tally
        masses = {key: count * self.scale for key, count in tally.items()}
        for row, weight in self.parts:
            key = keys[row]
            masses[key] = masses.get(key, 0) + weight
        return masses

    @property
    def masses(self) -> Masses:
        """The mass of each class."""
        if self._masses is None:
            self._masses = [0] * len(self.table.schema.classes)
            for label, mass in self.tally(self.table.labels).items():
                self._masses[label] = mass
        return self._masses

    @property
    def counts(self) -> tuple[Rational, ...]:
        """The weight of each class."""
        return self.unscaled(self.masses)

    def unscaled(self, masses: Sequence[int]) -> tuple[Rational, ...]:
        """Masses of these rows as ordinary weights."""
        return tuple(masses if self.scale == 1 else [ratio(mass, self.scale) for mass in masses])

    def missing(self, attribute: int) -> tuple[int, int]:
        """How many of the rows lack a value for the attribute, and their mass."""
        column = self.table.columns[attribute]
        if not column.has_blanks:
            return 0, 0
        codes, blank = column.codes, column.blank
        whole = [codes[row] for row in self.whole].count(blank)
        parts = [weight for row, weight in self.parts if codes[row] == blank]
        return whole + len(parts), whole * self.scale + sum(parts)

    def by_value(self, attribute: int) -> list[Masses]:
        """The class masses of each value of a nominal attribute, then of the blank."""
        classes = len(self.table.schema.classes)
        none = [0] * classes
        branches = [none] * (self.table.columns[attribute].blank + 1)
        for key, mass in self.tally(self.table.keys(attribute)).items():
            code = key // classes
            if branches[code] is none:
                branches[code] = none.copy()
            branches[code][key % classes] = mass
        return branches

    def partition(self, attribute: int, cut: Rational | None) -> list["Rows"]:
        """The rows of each value, or of each side of the cut; then those whose value is missing."""
        column = self.table.columns[attribute]
        codes, blank = column.codes, column.blank
        if cut is None:
            whole: list[list[int]] = [[] for _ in range(blank + 1)]
            for row in self.whole:
                whole[codes[row]].append(row)
        else:
            last = column.code_at_most(cut)
            whole = [
                [row for row in self.whole if codes[row] <= last],
                [row for row in self.whole if last < codes[row] < blank],
                [row for row in self.whole if codes[row] == blank] if column.has_blanks else [],
            ]
        parts: list[list[tuple[int, int]]] = [[] for _ in whole]
        for part in self.parts:
            code = codes[part[0]]
            parts[code if cut is None else (code > last) + (code == blank)].append(part)
        return [Rows(self.table, *branch, self.scale) for branch in zip(whole, parts, strict=True)]

    def plus(self, share: Rational, others: "Rows") -> "Rows":
        """These rows, and the others with their weights multiplied by the share."""
        if not share:
            return self
        scale = max(self.scale, others.scale)  # siblings: each has their parent's scale, or 1
        above, below = share.numerator, share.denominator
        parts = [(row, weight * below) for row, weight in self.parts]
        parts += [(row, weight * above) for row, weight in others.parts]
        parts += [(row, scale * above) for row in others.whole]
        common = gcd(scale * below, *[weight for _, weight in parts])
        if common > 1:
            parts = [(row, weight // common) for row, weight in parts]
        return Rows(self.table, self.whole, parts, scale * below // common)
