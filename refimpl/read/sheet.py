"""Named columns of cells: what a CSV file, an ARFF file and rows from Python all become first."""

import re
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, TypedDict
from unicodedata import normalize

from refimpl.core.cells import read_name, whole
from refimpl.core.errors import InvalidData, InvalidRequest, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.core.table import read_cells

MISSING = ("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL")
"""What stands for a missing value, except in ARFF."""

_ONES = str.maketrans("023456789", "1" * 9)

Names = str | Iterable[str]


class RefimplWarning(UserWarning):
    """Input was read, but perhaps not as it was meant: a row was dropped, or a value was new."""


class Dialect(TypedDict, total=False):
    """How a table is written, for the cases in which it does not show that itself."""

    encoding: str
    delimiter: str | None
    decimal: str | None
    header: bool | None
    missing: Names
    not_missing: Names
    fractions: Names


class Field:
    """One column: a key for each row, and each key's cell, so that a cell is read only once.

    A key with no cell is missing. `declared` is an ARFF type, or an ARFF attribute's values.
    """

    def __init__(self, name: str, keys: Sequence[Any], cells: dict[Any, Any], declared: Any = None):
        self.name, self.keys, self.cells, self.declared = name, keys, cells, declared

    def having(self, cells: dict[Any, Any]) -> "Field":
        """The same column, with other cells for its keys."""
        return Field(self.name, self.keys, cells, self.declared)

    @cached_property
    def texts(self) -> list[str]:
        """The cells that are text, in the order of the rows."""
        return [cell for cell in self.cells.values() if type(cell) is str]

    @cached_property
    def samples(self) -> list[str]:
        """The first text of each shape. `12.50` and `73.25` are spelled alike, so one will do."""
        texts = re.sub("0(?<![0-9]0)", "\1", "\0".join(self.texts)).translate(_ONES).split("\0")
        shapes = texts if len(texts) == len(self.texts) else self.texts
        first = dict(zip(shapes[::-1], self.texts[::-1], strict=True))
        return [first[shape] for shape in dict.fromkeys(shapes)]

    @property
    def types(self) -> set[type]:
        """The types of the cells."""
        return set(map(type, self.cells.values()))

    def row_of(self, cell: object) -> int:
        """The first row that has this very cell."""
        return self.keys.index(next(key for key, each in self.cells.items() if each is cell))


class Sheet:
    """The columns of one source, each row's line in it, and `notes` on what was done to read it."""

    def __init__(self, source: str | None, lines: Sequence[int], dialect: Dialect) -> None:
        self.source, self.lines, self.dialect = source, lines, dialect
        self.fields: list[Field] = []
        self.categorical: set[str] = set()  # the columns that a frame holds as categories
        self.ids: Field | None = None
        self.notes: list[str] = []
        self.facts: list[str] = []  # notes that call for no warning

    def listed(self, name: str) -> list[str]:
        """What an option lists."""
        return as_list(given) if (given := self.dialect.get(name)) else []

    def markers(self, remembered: Iterable[str] = ()) -> list[str]:
        """The user's own markers of a missing value, given now or for the training table."""
        return sorted({*remembered, *self.listed("missing")} - {*self.listed("not_missing")})

    def known(self, field: Field, keep: Collection[str] = (), added: Iterable[str] = ()) -> Field:
        """The column without its missing values. ARFF has taken out its own already."""
        usual = set(() if field.declared else MISSING).difference(keep, self.listed("not_missing"))
        gone = usual.union(self.markers(added))
        if gone.isdisjoint(field.texts):
            return field
        cells = field.cells.items()
        return field.having({k: c for k, c in cells if type(c) is not str or c not in gone})

    def names(self, field: Field, keep: Collection[str] = (), added: Iterable[str] = ()) -> Field:
        """The same, with each cell as a name."""
        if len(field.texts) < len(field.cells):
            field = self.read(field, lambda cell: read_name(getattr(cell, "as_name", cell)))
        if own := self.markers(added):  # -999 is also -999.0
            own += [text for text in field.texts if whole(text) in own]
        return self.known(field, keep, own)

    def read(self, field: Field, reader: Callable[[Any], Any]) -> Field:
        """The column with each cell read. A refusal gets its place."""
        where = field.keys.index
        values = read_cells(field.cells, reader, lambda key: self.place(where(key), field.name))
        return field.having(values)

    def keep_rows(self, rows: Sequence[int]) -> None:
        """Drop all the other rows."""

        def kept(field: Field) -> Field:
            keys = [field.keys[row] for row in rows]
            cells = {key: field.cells[key] for key in dict.fromkeys(keys) if key in field.cells}
            return Field(field.name, keys, cells, field.declared)

        self.fields, self.ids = list(map(kept, self.fields)), self.ids and kept(self.ids)
        self.lines = [self.lines[row] for row in rows]

    def warn(self) -> None:
        """Give each note as a warning, at the line of the caller's that led here."""
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("refimpl."):
            frame, level = frame.f_back, level + 1
        for note in self.notes:
            warnings.warn(self.about(note), RefimplWarning, stacklevel=level)

    def row_names(self) -> list[str] | None:
        """Each row's id, if the sheet has a column of them."""
        return [self.ids.cells.get(key, "") for key in self.ids.keys] if self.ids else None

    def line(self, row: int) -> str:
        """`line 7` of a file, or `row 6` of a list, counted as Python counts."""
        return f"{'line' if self.source else 'row'} {self.lines[row]}"

    def place(self, row: int, column: str) -> str:
        """Where a cell is, for a message. A lone query has no lines."""
        line = self.line(row) if self.lines else ""
        if self.ids and (name := self.ids.cells.get(self.ids.keys[row])):
            line += f" (id {quoted(name)})"
        return ", ".join(filter(None, [self.source, line, f"column {quoted(column)}"]))

    def refusal(self, field: Field, cell: object, complaint: str) -> InvalidData:
        """An error about a cell, which it quotes, at the first row that has it."""
        where = self.place(field.row_of(cell), field.name)
        return InvalidData(f"{where}: {quoted(cell)} {complaint}")

    def fault(self, complaint: str) -> InvalidData:
        """An error about the sheet as a whole."""
        return InvalidData(self.about(complaint))

    def about(self, complaint: str) -> str:
        """A message about the sheet as a whole."""
        return f"{self.source}: {complaint}" if self.source else complaint

    def find(self, name: object, given_as: str, also: Iterable[str] = ()) -> str:
        """The column that an option names."""
        names = [*(field.name for field in self.fields), *also]
        if (found := match(str(name), names)) is None:
            complaint = f"there is no column {quoted(name)}{did_you_mean(name, names)}"
            raise InvalidRequest(self.about(f"{option(given_as).rstrip('=')}: {complaint}"))
        return found


def fold(text: str) -> str:
    """The text without what people overlook: case, spacing, a letter's forms, a full stop."""
    return " ".join(normalize("NFKC", text).casefold().split()).removesuffix(".")


def match(name: str, known: Collection[str]) -> str | None:
    """The known name that is this one, or else the only one that `fold` makes the same."""
    if name in known:
        return name
    alike = [each for each in known if fold(each) == fold(name)]
    return alike[0] if len(alike) == 1 else None


def as_list(names: object) -> list[str]:
    """One name, or several."""
    if isinstance(names, Iterable) and not isinstance(names, str) and getattr(names, "ndim", True):
        return list(map(str, names))
    return [] if names is None else [str(names)]


def counted(count: int, noun: str) -> str:
    """`1 row`, `2,000 rows`, `3 classes`."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def some(items: Sequence[object], most: int = 5) -> str:
    """The first few items, for a message."""
    return ", ".join(map(str, items[:most])) + ", …" * (len(items) > most)
