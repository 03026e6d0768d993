"""The training table [reading]. Rows with no class are dropped before anything else.

A table is stored by column. Each distinct cell is read once, and a row holds only its *code*: the
position of its value among the column's `levels`. Codes of numbers are in the numbers' order, so
sorting and comparing rows never touches a fraction.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property, reduce
from operator import itemgetter
from typing import Any, cast

from refimpl.core.cells import is_missing
from refimpl.core.errors import EmptyTrainingSet, InvalidData, RefimplError, quoted
from refimpl.core.options import option
from refimpl.core.schema import Attribute, Schema, Spelling, Value
from refimpl.exact import on_one_scale

Ids = list[str] | None


class Column:
    """One attribute's values. The code `len(levels)`, `blank`, stands for a missing one."""

    def __init__(self, levels: Sequence[Any], codes: list[int]) -> None:
        self.levels = levels
        self.codes = codes
        self.blank = len(levels)

    @cached_property
    def has_blanks(self) -> bool:
        """Whether any row lacks this value."""
        return self.blank in self.codes

    @cached_property
    def grid(self) -> tuple[list[int], int]:
        """A numeric column's levels as integers over one denominator, and that denominator."""
        return on_one_scale(self.levels)


class Table:
    """Training rows: each is its values in column order, then its class.

    `row_numbers` gives each row's place among the rows that came in, dropped ones included.
    """

    def __init__(
        self, schema: Schema, rows: Iterable[Sequence[object]], ids: Sequence[str] | None = None
    ) -> None:
        if not isinstance(schema, Schema):
            raise InvalidData(f"expected a Schema, not {quoted(schema)}")
        try:
            given, width = list(rows), len(schema.attributes) + 1
            uneven, kinds = set(map(len, given)) - {width}, set(map(type, given))
        except TypeError:
            raise InvalidData(f"expected a list of rows, not {quoted(rows)}") from None
        if any(issubclass(kind, (str, Set)) or hasattr(kind, "keys") for kind in kinds):
            raise InvalidData("each row must be a list; `make_table` takes frames and dicts")
        if uneven:
            number, row = next((i, row) for i, row in enumerate(given) if len(row) != width)
            raise InvalidData(f"row {number}: expected {width} values, found {len(row)}")
        numbers = list(range(len(given)))
        if set(map(type, map(itemgetter(-1), given))) != {str}:
            numbers = [number for number in numbers if not is_missing(given[number][-1])]
        kept = given if len(numbers) == len(given) else _each(numbers, given)
        cells: list[object] = reduce(list.__iadd__, kept, [])  # sliced, this beats zip(*rows)
        attributes = [*schema.attributes, Attribute(schema.target, "nominal", schema.classes)]
        *columns, classes = [
            _read_column(attribute, cells[position::width], numbers)
            for position, attribute in enumerate(attributes)
        ]
        names = None if ids is None else [ids[number] for number in numbers]
        self._hold(schema, columns, classes.codes, numbers, names)

    @classmethod
    def of_columns(cls, *parts: Any) -> Table:
        """A table of columns that have been read already. The parts are those of `_hold`."""
        table = cls.__new__(cls)
        table._hold(*parts)
        return table

    def _hold(
        self, schema: Schema, columns: list[Column], labels: list[int], numbers: list[int], ids: Ids
    ) -> None:
        if not labels:
            raise EmptyTrainingSet("there is no row with a class to learn from")
        self.schema, self.columns, self.labels = schema, columns, labels
        self.row_numbers, self.ids = numbers, ids

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        names = ", ".join(self.schema.names)
        return f"<Table of {len(self)} rows: {names} → {self.schema.target}>"

    @property
    def counts(self) -> list[int]:
        """How many rows each class has."""
        return list(map(self.labels.count, range(len(self.schema.classes))))

    @cached_property
    def by_row(self) -> list[tuple[Value, ...]]:
        """Every row's `values`."""
        columns = [_each(column.codes, [*column.levels, None]) for column in self.columns]
        return list(zip(*columns, strict=True)) if columns else [()] * len(self)

    def values(self, row: int) -> tuple[Value, ...]:
        """A row's values, in the form that `Schema.read_query` gives."""
        return self.by_row[row]

    def cells(self, row: int) -> list[object]:
        """A row in the form that the constructor takes: names for nominal values, class last."""
        named = [
            attribute.values[cast(int, value)] if attribute.values and value is not None else value
            for attribute, value in zip(self.schema.attributes, self.values(row), strict=True)
        ]
        return [*named, self.schema.classes[self.labels[row]]]

    def with_rows(self, rows: Sequence[int]) -> Table:
        """Only these rows. Declared values and classes stay, and so do the rows' numbers."""
        columns = []
        for attribute, column in zip(self.schema.attributes, self.columns, strict=True):
            levels, codes = column.levels, _each(rows, column.codes)
            if attribute.kind != "nominal":
                present = sorted({*codes, column.blank})
                recoded = {old: new for new, old in enumerate(present)}
                levels, codes = _each(present[:-1], levels), _each(codes, recoded)
            columns.append(Column(levels, codes))
        labels, numbers = _each(rows, self.labels), _each(rows, self.row_numbers)
        ids = self.ids and _each(rows, self.ids)
        return Table.of_columns(self.schema, columns, labels, numbers, ids)

    def refuse_uncertain(self, method: str) -> None:
        """Only the uncertain tree takes intervals."""
        for name, kind, _ in self.schema.attributes:
            if kind == "uncertain":
                paired = self.schema.spellings.get(name, Spelling()).paired
                advice = f"; give {option('pairs', False)} to keep its two columns apart"
                raise InvalidData(
                    f"{quoted(name)} holds intervals, which the method 'uncertain' takes "
                    f"but {quoted(method)} does not{advice * paired}"
                )


def distinct(cells: Sequence[Any]) -> tuple[Sequence[Any], dict[Any, Any]]:
    """A key for each cell, and each key's cell unless it is missing.

    Equal cells of two types may read differently (True and 1), so then no two share a key.
    """
    try:
        found = dict(zip(keys := dict.fromkeys(cells), keys, strict=True))
        if set(map(type, found)) - {str, type(None)}:
            kinds = set(map(type, cells)) - {str, type(None)}
            if len(kinds) > 1 or issubclass(kinds.pop(), tuple):
                raise TypeError
    except TypeError:  # or a list, which cannot be a key
        cells, found = range(len(cells)), dict(enumerate(cells))
    return cells, {key: cell for key, cell in found.items() if not is_missing(cell)}


def read_cells(
    cells: Mapping[Any, Any], read: Callable[[Any], Any], place: Callable[[Any], str]
) -> dict[Any, Any]:
    """Each key's cell, read. A refusal starts with the `place` of its key."""
    values: list[Any] = []
    try:
        values.extend(map(read, cells.values()))
    except RefimplError as error:
        raise type(error)(f"{place([*cells][len(values)])}: {error}") from None
    return dict(zip(cells, values, strict=True))


def encode(attribute: Attribute, keys: Sequence[Any], values: Mapping[Any, Any]) -> Column:
    """The column whose rows have these keys. A key that has no value stands for a missing one."""
    levels: Sequence[Any]
    if attribute.kind == "nominal":
        levels, codes = range(len(attribute.values)), values
    elif attribute.kind == "numeric":
        points, _ = on_one_scale(list(values.values()))
        by_point = dict(zip(points, values.values(), strict=True))
        ranks = {point: rank for rank, point in enumerate(sorted(by_point))}
        levels, codes = _each(ranks, by_point), dict(zip(values, _each(points, ranks), strict=True))
    else:
        levels, codes = list(values.values()), {key: code for code, key in enumerate(values)}
    return Column(levels, _each(keys, defaultdict(lambda: len(levels), codes)))


def _read_column(attribute: Attribute, cells: Sequence[Any], numbers: Sequence[int]) -> Column:
    if attribute.kind == "nominal":
        with suppress(KeyError, TypeError):  # as a rule, each cell is a declared name or None
            codes = {value: code for code, value in enumerate([*attribute.values, None])}
            return Column(range(len(attribute.values)), _each(cells, codes))
    (keys, known), place = distinct(cells), f"column {quoted(attribute.name)}"
    read = attribute.reader()
    values = read_cells(known, read, lambda key: f"row {numbers[keys.index(key)]}, {place}")
    return encode(attribute, keys, values)


def _each(keys: Collection[Any], source: Any) -> list[Any]:
    """`source[key]` for each key, in the quickest way that Python has."""
    return list(itemgetter(*keys)(source)) if len(keys) > 1 else [source[key] for key in keys]
