"""Named columns of text: what a CSV file, an ARFF file and rows from Python all become first."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import TypedDict
from unicodedata import normalize

from refimpl.core.cells import whole
from refimpl.core.errors import InvalidData, InvalidRequest, did_you_mean, quoted
from refimpl.core.numerals import NUMERAL

MISSING = ("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL")
"""What stands for a missing value in a CSV file."""


class Dialect(TypedDict, total=False):
    """How a file is written, for the cases in which it does not show that itself."""

    encoding: str
    delimiter: str | None
    decimal: str | None
    header: bool | None
    missing: str | Sequence[str]
    not_missing: str | Sequence[str]


class Field:
    """One column. In ARFF, `declared` is its type's name or its nominal values."""

    def __init__(
        self, name: str, cells: Sequence[str | None], declared: str | tuple[str, ...] | None = None
    ) -> None:
        self.name = name
        self.cells = cells
        self.declared = declared

    @cached_property
    def distinct(self) -> list[str]:
        """Each text that occurs, in the order of the rows."""
        return [cell for cell in dict.fromkeys(self.cells) if cell is not None]

    @cached_property
    def all_numerals(self) -> bool:
        """Whether each text is one number, in the spelling that `core` reads."""
        return all(map(NUMERAL.fullmatch, self.distinct))

    def recoded(self, read: Callable[[str], str | None]) -> "Field":
        """The column with each text replaced. `read` is called once for each distinct one."""
        changes = {cell: new for cell in self.distinct if (new := read(cell)) != cell}
        if not changes:
            return self
        cells = [changes.get(cell, cell) if cell is not None else None for cell in self.cells]
        return Field(self.name, cells, self.declared)


class Sheet:
    """The columns of one source, each row's line in it, and `notes` on what was done to read it."""

    def __init__(
        self, source: str | None, fields: list[Field], lines: Sequence[int], dialect: Dialect
    ) -> None:
        self.source = source
        self.fields = fields
        self.lines = lines
        self.dialect = dialect
        self.ids: Field | None = None
        self.notes: list[str] = []
        self.decimal_marks: set[str] | None = None  # those that its numbers show, once looked for

    @cached_property
    def markers(self) -> Collection[str]:
        """The texts that stand for a missing value."""
        added, kept = self.dialect.get("missing", ()), self.dialect.get("not_missing", ())
        return {*MISSING, *as_list(added)} - set(as_list(kept))

    @cached_property
    def has_commas(self) -> bool:
        """Whether any cell has a comma in it."""
        return any("," in "".join(field.distinct) for field in self.fields)

    def blanked(self, field: Field, keep: Collection[str] = ()) -> Field:
        """The column with None for each missing value. ARFF has marked its own already."""
        added = set(as_list(self.dialect.get("missing", ())))
        usual = self.markers if field.declared is None else ()
        gone = {marker for marker in usual if marker not in keep}
        if added:  # -999 is also -999.0
            gone |= {cell for cell in field.distinct if cell in added or whole(cell) in added}
        if gone.isdisjoint(field.distinct):
            return field
        return field.recoded(lambda cell: None if cell in gone else cell)

    def keep_rows(self, rows: Sequence[int]) -> None:
        """Drop all the other rows."""

        def kept(field: Field) -> Field:
            return Field(field.name, [field.cells[row] for row in rows], field.declared)

        self.fields = list(map(kept, self.fields))
        self.ids = self.ids and kept(self.ids)
        self.lines = [self.lines[row] for row in rows]

    def row_names(self) -> list[str] | None:
        """Each row's id, if the sheet has a column of them."""
        return [cell or "" for cell in self.ids.cells] if self.ids else None

    def line(self, row: int) -> str:
        """`line 7` of a file, or `row 6` of a list, counted as Python counts."""
        return f"{'line' if self.source else 'row'} {self.lines[row]}"

    def place(self, row: int, column: str | None = None) -> str:
        """Where a row or a cell is, for a message."""
        line = self.line(row)
        if self.ids and (name := self.ids.cells[row]):
            line += f" (id {quoted(name)})"
        return ", ".join(filter(None, [self.source, line, column and f"column {quoted(column)}"]))

    def refusal(self, field: Field, cell: str, complaint: str) -> InvalidData:
        """An error at the first row in which the column has this text."""
        return InvalidData(f"{self.place(field.cells.index(cell), field.name)}: {complaint}")

    def about(self, complaint: str) -> str:
        """A message about the sheet as a whole."""
        return f"{self.source}: {complaint}" if self.source else complaint

    def find(self, name: str, option: str, also: Iterable[str] = ()) -> str:
        """The column that an option names."""
        names = [*(field.name for field in self.fields if field.name), *also]
        if (found := match(str(name), names)) is None:
            complaint = f"{option}: there is no column {quoted(name)}{did_you_mean(name, names)}"
            raise InvalidRequest(self.about(complaint))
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


def as_list(names: str | Iterable[str]) -> list[str]:
    """One name, or several."""
    several = isinstance(names, Iterable) and not isinstance(names, str)
    return list(map(str, names)) if several else [str(names)]


def counted(count: int, noun: str) -> str:
    """`1 row`, `2,000 rows`, `3 classes`."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def some(items: Sequence[object], most: int = 5) -> str:
    """The first few items, for a message."""
    return ", ".join(map(str, items[:most])) + ", …" * (len(items) > most)
