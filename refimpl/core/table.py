"""The training table [reading]. Rows with no class are dropped before anything else.

A table is stored by column. Each distinct cell is read once, and a row holds only its *code*: the
position of its value among the column's `levels`. Codes of numbers are in the numbers' order, so
sorting and comparing rows never touches a fraction.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any, cast

from refimpl.core.cells import is_missing, read_name, read_uncertain
from refimpl.core.errors import EmptyTrainingSet, InvalidData, RefimplError, did_you_mean, quoted
from refimpl.core.numerals import read_number
from refimpl.core.schema import Schema, Value
from refimpl.exact import Rational, on_one_scale

Place = Callable[[int, str | None], str]
"""Says where a cell is, from its row number and its column's name (None for the whole row)."""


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

    def code_at_most(self, number: Rational) -> int:
        """The code of a numeric column's largest level that is ≤ the number, or −1."""
        points, scale = self.grid
        return bisect_right(points, number.numerator * scale // number.denominator) - 1

    def code_halfway(self, low: int, high: int) -> int:
        """The code of the largest level that is at most halfway from one level to another."""
        points, _ = self.grid
        return bisect_right(points, (points[low] + points[high]) // 2, low, high) - 1

    def value(self, row: int) -> Value:
        """The row's value."""
        code = self.codes[row]
        return None if code == self.blank else cast(Value, self.levels[code])


class Table:
    """Training rows: each is its values in column order, then its class.

    `row_numbers` gives each row's place among the rows that came in, dropped ones included.
    """

    def __init__(
        self,
        schema: Schema,
        rows: Iterable[Sequence[object]],
        ids: Sequence[str] | None = None,
        place: Place | None = None,
    ) -> None:
        place = place or _plain_place
        given, width = list(rows), len(schema.attributes) + 1
        if set(map(len, given)) - {width}:
            number, row = next((i, row) for i, row in enumerate(given) if len(row) != width)
            raise InvalidData(f"{place(number, None)}: expected {width} values, found {len(row)}")
        self.schema = schema
        self.row_numbers = [number for number, row in enumerate(given) if not is_missing(row[-1])]
        self.dropped = len(given) - len(self.row_numbers)
        self.ids = None if ids is None else [ids[number] for number in self.row_numbers]
        if not self.row_numbers:
            raise EmptyTrainingSet("there is no row with a class to learn from")

        def where(name: str, row: int) -> str:
            return place(self.row_numbers[row], name)

        *cells, labels = zip(*[given[number] for number in self.row_numbers], strict=True)
        self.columns = [
            _read_column(column, kind, values, partial(where, name))
            for column, (name, kind, values) in zip(cells, schema.attributes, strict=True)
        ]
        classes = _read_column(labels, "nominal", schema.classes, partial(where, schema.target))
        self.labels = classes.codes
        self._keys: dict[Column, list[int]] = {}

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        names = ", ".join(self.schema.names)
        return f"<Table of {len(self)} rows: {names} → {self.schema.target}>"

    def values(self, row: int) -> tuple[Value, ...]:
        """A row's values, in the form that `Schema.read_query` gives."""
        return tuple([column.value(row) for column in self.columns])

    def cells(self, row: int) -> list[object]:
        """A row in the form that the constructor takes: names for nominal values, class last."""
        named = [
            attribute.values[cast(int, value)] if attribute.values and value is not None else value
            for attribute, value in zip(self.schema.attributes, self.values(row), strict=True)
        ]
        return [*named, self.schema.classes[self.labels[row]]]

    def keys(self, attribute: int) -> list[int]:
        """Each row's code and class as one integer, code · classes + class, ready to be counted."""
        column, classes = self.columns[attribute], len(self.schema.classes)
        if column not in self._keys:
            pairs = zip(column.codes, self.labels, strict=True)
            self._keys[column] = [code * classes + label for code, label in pairs]
        return self._keys[column]

    def with_attributes(self, attributes: Sequence[int]) -> "Table":
        """The same rows with only these attributes."""
        table, schema = copy(self), self.schema
        kept = [schema.attributes[attribute] for attribute in attributes]
        table.schema = Schema(kept, schema.classes, schema.target)
        table.columns = [self.columns[attribute] for attribute in attributes]
        return table

    def with_rows(self, rows: Sequence[int]) -> "Table":
        """Only these rows. Declared values and classes stay, and so do the rows' numbers."""
        if not rows:
            raise EmptyTrainingSet("there is no row with a class to learn from")
        table = copy(self)
        table.labels = [self.labels[row] for row in rows]
        table.row_numbers = [self.row_numbers[row] for row in rows]
        table.ids = None if self.ids is None else [self.ids[row] for row in rows]
        table.columns, table._keys = [], {}
        for attribute, column in zip(self.schema.attributes, self.columns, strict=True):
            levels, codes = column.levels, [column.codes[row] for row in rows]
            if attribute.kind != "nominal":
                present = sorted({*codes, column.blank})
                recoded = {old: new for new, old in enumerate(present)}
                levels, codes = [levels[old] for old in present[:-1]], [recoded[c] for c in codes]
            table.columns.append(Column(levels, codes))
        return table

    def refuse_uncertain(self, method: str) -> None:
        """Only the uncertain tree takes intervals."""
        for name, kind, _ in self.schema.attributes:
            if kind == "uncertain":
                raise InvalidData(
                    f"{quoted(name)} holds intervals, which the method 'uncertain' takes "
                    f"but {quoted(method)} does not"
                )


def _plain_place(row: int, column: str | None) -> str:
    return f"row {row}" if column is None else f"row {row}, column {quoted(column)}"


def _read_column(
    cells: Sequence[Any], kind: str, declared: Sequence[str], where: Callable[[int], str]
) -> Column:
    positions = {name: position for position, name in enumerate(declared)}

    def read_declared(cell: object) -> int:
        if (name := read_name(cell)) not in positions:
            raise InvalidData(f"{quoted(name)} is not declared{did_you_mean(name, declared)}")
        return positions[name]

    read = {"nominal": read_declared, "numeric": read_number, "uncertain": read_uncertain}[kind]
    keys, distinct = _distinct(cells)
    known: dict[object, Any] = {}
    for key, cell in distinct:
        try:
            if not is_missing(cell):
                known[key] = read(cell)
        except RefimplError as error:
            raise type(error)(f"{where(keys.index(key))}: {error}") from None

    levels: Sequence[Any]
    if kind == "nominal":
        levels, codes = range(len(declared)), known
    elif kind == "numeric":
        points, _ = on_one_scale(list(known.values()))
        by_point = dict(zip(points, known.values(), strict=True))
        ranks = {point: rank for rank, point in enumerate(sorted(by_point))}
        levels = [by_point[point] for point in ranks]
        codes = {key: ranks[point] for key, point in zip(known, points, strict=True)}
    else:
        levels, codes = list(known.values()), {key: code for code, key in enumerate(known)}
    codes.update({key: len(levels) for key, _ in distinct if key not in codes})
    return Column(levels, list(map(codes.__getitem__, keys)))


def _distinct(cells: Sequence[Any]) -> tuple[Sequence[Any], list[tuple[Any, Any]]]:
    """A key for each cell, and each key's cell. Cells share a key only if they read alike."""
    try:
        distinct = dict.fromkeys(cells)
        kinds = set(map(type, distinct)) - {type(None)}
        # Equal cells of two types may read differently: True and 1, or 0.1 and its exact value.
        if kinds <= {str} or (kinds != {tuple} and len(set(map(type, cells)) - {type(None)}) == 1):
            return cells, [(cell, cell) for cell in distinct]
    except TypeError:  # a list, which cannot be a key
        pass
    return range(len(cells)), list(enumerate(cells))
