"""The attributes and classes of a table, which a model keeps in order to read queries."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from refimpl.core.cells import Uncertain, is_missing, read_name, read_uncertain
from refimpl.core.errors import InvalidData, LimitExceeded, RefimplError, did_you_mean, quoted
from refimpl.core.limits import MAX_CLASSES, MAX_VALUES
from refimpl.core.numerals import read_number
from refimpl.exact import Rational

Kind = Literal["nominal", "numeric", "uncertain"]
KINDS: tuple[Kind, ...] = ("nominal", "numeric", "uncertain")

Value = Rational | Uncertain | None
"""A cell once read. A nominal value is its position among the declared values."""
Query = Mapping[str, object] | Sequence[object]
"""A row to predict: its values by attribute name, or all of them in column order."""


class Attribute(NamedTuple):
    """A column. `values` are a nominal attribute's values, in their declared order."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()

    def reader(self) -> Callable[[Any], Any]:
        """What reads a cell strictly. A nominal value must be one of those declared."""
        if self.kind != "nominal":
            return read_number if self.kind == "numeric" else read_uncertain
        positions = {name: position for position, name in enumerate(self.values)}

        def position(cell: object) -> int:
            if (name := read_name(cell)) not in positions:
                raise InvalidData(f"{quoted(name)} is not declared{did_you_mean(name, positions)}")
            return positions[name]

        return position


class Spelling(NamedTuple):
    """How a training column was written, so that its queries are read the same way."""

    missing: Sequence[str] = ()
    decimal: str | None = None
    unit: str = ""
    fractions: bool = False
    paired: bool = False


class Schema:
    """Attributes in column order, classes in declared order, and the class column's name.

    `spellings` by column name, and the `ignored` columns, are the reader's. You need give neither.
    """

    def __init__(
        self,
        attributes: Iterable[Attribute],
        classes: Iterable[str],
        target: str = "class",
        spellings: Mapping[str, Spelling] | None = None,
        ignored: Iterable[str] = (),
    ) -> None:
        self.attributes = tuple(attributes)
        self.classes = tuple(classes)
        self.target = target
        self.spellings = dict(spellings or {})
        self.ignored = tuple(ignored)
        self.names = tuple(attribute.name for attribute in self.attributes)
        self.has_intervals = any(kind == "uncertain" for _, kind, _ in self.attributes)
        if len(self.classes) > MAX_CLASSES:
            raise LimitExceeded(
                f"{quoted(target)} has {len(self.classes):,} classes; the limit is {MAX_CLASSES:,}"
            )
        _refuse_repeats(self.names, "the attribute")
        _refuse_repeats(self.classes, "the class")
        for name, kind, values in self.attributes:
            if kind not in KINDS:
                raise InvalidData(f"{quoted(kind)} is not a kind{did_you_mean(kind, KINDS)}")
            if len(values) > MAX_VALUES:
                raise LimitExceeded(
                    f"{quoted(name)} has {len(values):,} values; the limit is {MAX_VALUES:,}"
                )
            _refuse_repeats(values, f"in {quoted(name)}, the value")

    def with_attributes(self, attributes: Iterable[Attribute]) -> Schema:
        """The same schema, with these attributes in place of its own."""
        return Schema(attributes, self.classes, self.target, self.spellings, self.ignored)

    @cached_property
    def positions(self) -> list[dict[str, int]]:
        """For each attribute, the position of each declared value."""
        return [{value: i for i, value in enumerate(a.values)} for a in self.attributes]

    def read_query(self, cells: Sequence[object]) -> tuple[Value, ...]:
        """A query in column order, read strictly. An undeclared nominal value counts as missing."""
        if len(cells) != len(self.attributes):
            raise InvalidData(f"expected {len(self.attributes)} values, but found {len(cells)}")
        return tuple(map(_read_value, self.attributes, self.positions, cells))


def _read_value(attribute: Attribute, positions: dict[str, int], cell: object) -> Value:
    if is_missing(cell):
        return None
    try:
        if attribute.kind == "nominal":
            return positions.get(read_name(cell))
        return cast(Value, attribute.reader()(cell))
    except RefimplError as error:
        raise type(error)(f"attribute {quoted(attribute.name)}: {error}") from None


def _refuse_repeats(names: Sequence[str], what: str) -> None:
    if len(set(names)) < len(names):
        raise InvalidData(f"{what} {quoted(Counter(names).most_common(1)[0][0])} is declared twice")
