"""Named columns of cells: what a CSV file, an ARFF file and rows from Python all become first."""

import re
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self, TypedDict
from unicodedata import normalize

from refimpl.core.cells import read_name, whole
from refimpl.core.errors import InvalidData, InvalidRequest, RefimplError, did_you_mean, quoted
from refimpl.core.options import option
from refimpl.core.schema import Schema
from refimpl.core.table import Table, read_cells

MISSING = ("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL")
"""What stands for a missing value, except in ARFF."""

LISTS = ("ignore", "nominal", "missing", "not_missing", "fractions")
_ONES = str.maketrans("023456789", "1" * 9)

Names = str | Iterable[str]


class RefimplWarning(UserWarning):
    """Input was read, but perhaps not as it was meant: a row was dropped, or a value was new."""


class Options(TypedDict, total=False):
    """What a table does not show by itself. Each but `like` is a flag of the same name."""

    like: Table | None
    ignore: Names
    nominal: Names
    pairs: bool
    header: bool | None
    encoding: str
    delimiter: str | None
    decimal: str | None
    missing: Names
    not_missing: Names
    fractions: Names


class Sheet:
    """The columns of one source, each row's line in it, and `notes` on what was done to read it.

    `schema` is the model's, if the sheet is read for one. In a `with` block, a refusal gets the
    source's name. After the block, each note that is left is a warning.
    """

    def __init__(self, options: Mapping[str, Any], schema: Schema | None = None) -> None:
        self.options = _checked(options)
        self.schema = self.options["like"].schema if self.options["like"] else schema
        self.source = ""
        self.lone = False  # a single query, which has no place and is typed in
        self.lines: Sequence[int] = ()
        self.fields: list[Field] = []
        self.categorical: set[str] = set()  # the columns that a frame holds as categories
        self.marks: set[str] | None = None  # the decimal marks that its columns show, once asked
        self.ids: list[str] | None = None
        self.notes: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, RefimplError):
            error.args = (self._about(str(error)),)
        frame, level = sys._getframe(), 1  # a warning points at the line of the caller's
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("refimpl."):
            frame, level = frame.f_back, level + 1
        for note in () if error else self.notes:
            warnings.warn(self._about(note), RefimplWarning, stacklevel=level)

    def _about(self, message: str) -> str:
        joint = ", " if message.startswith("line ") else ": "
        return self.source + joint + message if self.source else message

    def line(self, row: int) -> str:
        """`line 7` of a file, or `row 6` of a list, counted as Python counts."""
        return f"{'line' if self.source else 'row'} {self.lines[row]}"

    def markers(self, remembered: Iterable[str] = ()) -> list[str]:
        """The user's own markers of a missing value, given now or for the training table."""
        return sorted({*remembered, *self.options["missing"]} - {*self.options["not_missing"]})

    def find(self, name: object, given_as: str, also: Iterable[str] = ()) -> str:
        """The column that an option names."""
        names = [*(field.name for field in self.fields), *also]
        if (found := match(str(name), names)) is None:
            complaint = f"there is no column {quoted(name)}{did_you_mean(name, names)}"
            raise InvalidRequest(f"{option(given_as).rstrip('=')}: {complaint}")
        return found


class Field:
    """One column: a key for each row, and each key's cell, so that a cell is read only once.

    A key with no cell is missing. `declared` is an ARFF type, or an ARFF attribute's values.
    """

    def __init__(self, sheet: Sheet, name: str, keys: Any, cells: Any, declared: Any = None):
        self.sheet, self.name, self.keys, self.declared = sheet, name, keys, declared
        self.cells: dict[Any, Any] = cells

    def having(self, cells: dict[Any, Any], keys: Sequence[Any] = ()) -> Field:
        """The same column, with other cells."""
        return Field(self.sheet, self.name, keys or self.keys, cells, self.declared)

    @cached_property
    def texts(self) -> list[str]:
        """The cells that are text, in the order of the rows."""
        return [cell for cell in self.cells.values() if type(cell) is str]

    @cached_property
    def samples(self) -> list[Any]:
        """A text of each shape, as `12.50` and `73.25` are spelled alike, and the other cells."""
        shapes = re.sub("0(?<![0-9]0)", "\1", "\0".join(self.texts)).translate(_ONES).split("\0")
        first = dict(zip(shapes[::-1], self.texts[::-1], strict=False))
        others = {type(cell): cell for cell in self.cells.values() if type(cell) is not str}
        texts = [first[shape] for shape in dict.fromkeys(shapes) if first]
        return [*(texts if len(shapes) == len(self.texts) else self.texts), *others.values()]

    @cached_property
    def rows(self) -> list[Any]:
        """Each row's cell, or None."""
        return list(map(self.cells.get, self.keys))

    def known(self, keep: Collection[str] = (), added: Iterable[str] = ()) -> Field:
        """The column without its missing values. ARFF has taken out its own already."""
        usual = set(() if self.declared else MISSING) - {*keep, *self.sheet.options["not_missing"]}
        if (gone := usual.union(self.sheet.markers(added))).isdisjoint(self.texts):
            return self
        cells = self.cells.items()
        return self.having({k: c for k, c in cells if type(c) is not str or c not in gone})

    def names(self, keep: Collection[str] = (), added: Iterable[str] = ()) -> Field:
        """The same, with each cell as a name."""
        field = self.read(read_name)
        own = self.sheet.markers(added)  # -999 is also -999.0
        return field.known(keep, own + [text for text in field.texts if whole(text) in own])

    def read(self, reader: Callable[[Any], Any]) -> Field:
        """The column with each cell read. A refusal gets its place."""
        return self.having(read_cells(self.cells, reader, self._place))

    def refusal(self, cell: object, complaint: str) -> InvalidData:
        """An error about this very cell, at the first row that has it."""
        key = next(key for key, each in self.cells.items() if each is cell)
        return InvalidData(f"{self._place(key)}: {quoted(cell)} {complaint}")

    def _place(self, key: object) -> str:
        """Where a key first stands. A lone query has no lines."""
        sheet, row = self.sheet, self.keys.index(key)
        name = f" (id {quoted(sheet.ids[row])})" if sheet.ids and sheet.ids[row] else ""
        line = "" if sheet.lone else sheet.line(row) + name
        return ", ".join(filter(None, [line, self.name and f"column {quoted(self.name)}"]))


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """The options, once they are known to be possible. Each that takes names is a list."""
    for name in given.keys() - (known := Options.__annotations__):
        raise InvalidRequest(f"unknown option {quoted(name)}{did_you_mean(name, known)}")
    options = {**dict.fromkeys(known), "pairs": True, "encoding": "utf-8", **given}
    if str(options["delimiter"]) in ("tab", "\\t"):
        options["delimiter"] = "\t"
    for name, kind, allowed, words in [
        ("delimiter", str, '[^"\r\n\0]', "one character or `tab`"),
        ("decimal", str, "[.,]", "a point or a comma"),
        ("header", bool, ".*", "True, False or None"),
        ("like", Table, "(?s).*", "the training table"),
    ]:
        value = options[name]
        if not (value is None or (isinstance(value, kind) and re.fullmatch(allowed, str(value)))):
            raise InvalidRequest(f"{option(name).rstrip('=')} must be {words}, not {quoted(value)}")
    return options | {name: as_list(options[name]) for name in LISTS}


def fold(text: str) -> str:
    """The text without what people overlook: case, spacing, a letter's forms, a full stop."""
    return " ".join(normalize("NFKC", text).casefold().split()).removesuffix(".")


def match(name: str, known: Collection[str]) -> str | None:
    """The known name that is this one, or else the only one that `fold` makes the same."""
    alike = [name] if name in known else [each for each in known if fold(each) == fold(name)]
    return alike[0] if len(alike) == 1 else None


def as_list(names: object) -> list[str]:
    """One name, or several."""
    if isinstance(names, Iterable) and not isinstance(names, str) and getattr(names, "ndim", True):
        return list(map(str, names))
    return [] if names is None else [str(names)]
