"""Which rows a model learns from, and which it is tested on."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from refimpl.core.errors import InvalidData, InvalidParameter, quoted
from refimpl.core.schema import Schema, Value
from refimpl.core.table import Table

DEFAULT_FOLDS = 10


class Round(NamedTuple):
    """A training table, and the rows to test on with their classes' names."""

    training: Table
    queries: Sequence[Sequence[Value]]
    actual: Sequence[str]


def stratified_folds(labels: Sequence[int], count: int, seed: int) -> list[int]:
    """Each row's fold: shuffle each class, and deal the classes out one after another.

    So the folds differ by at most one row, in all and in each class. The shuffle uses only
    `random()`, the one method whose results Python keeps the same from version to version.
    """
    draw = Random(seed).random
    keys = [(label, draw()) for label in labels]
    folds = [0] * len(labels)
    for turn, row in enumerate(sorted(range(len(labels)), key=keys.__getitem__)):
        folds[row] = turn % count
    return folds


class Trial:
    """Cross-validation of a table, or one round against a test table."""

    def __init__(self, table: Table, folds: int | None, seed: int, test: Table | None) -> None:
        for name, given in (("table", table), ("test", table if test is None else test)):
            if not isinstance(given, Table):
                raise InvalidData(f"{name} must be a Table from `read_table`, not {quoted(given)}")
        if type(seed) is not int or seed < 0:
            raise InvalidParameter(f"seed must be a whole number, 0 or more, not {quoted(seed)}")
        if test is not None and folds is not None:
            raise InvalidParameter("give either folds or a test table, and not both")
        self.table, self.test, self.seed = table, test, seed
        self.folds = None if test else _fold_count(folds, len(table))
        self.rows = len(test or table)
        known = table.schema.classes
        self.classes = tuple(dict.fromkeys(known + (test.schema.classes if test else ())))

    def rounds(self) -> Iterator[Round]:
        """Every row is tested in exactly one round."""
        table = self.table
        if self.test:
            queries = _as_queries(self.test, table.schema)
            yield Round(table, queries, _classes(self.test, range(self.rows)))
        elif self.folds:
            fold_of = stratified_folds(table.labels, self.folds, self.seed)
            for fold in range(self.folds):
                held = [row for row, each in enumerate(fold_of) if each == fold]
                rest = [row for row, each in enumerate(fold_of) if each != fold]
                queries = list(map(table.values, held))
                yield Round(table.with_rows(rest), queries, _classes(table, held))

    @property
    def has_intervals(self) -> bool:
        """Whether any attribute is uncertain, in training or in the test."""
        tables = filter(None, (self.table, self.test))
        return any(a.kind == "uncertain" for table in tables for a in table.schema.attributes)


def _fold_count(folds: int | None, rows: int) -> int:
    if rows < 2:
        raise InvalidData("cross-validation needs at least 2 rows with a class")
    if folds is None:
        return min(DEFAULT_FOLDS, rows)
    if type(folds) is not int or not 2 <= folds <= rows:
        raise InvalidParameter(
            f"folds must be a whole number from 2 to the {rows:,} rows, not {quoted(folds)}"
        )
    return folds


def _classes(table: Table, rows: Sequence[int]) -> list[str]:
    return [table.schema.classes[table.labels[row]] for row in rows]


def _as_queries(test: Table, schema: Schema) -> list[tuple[Value, ...]]:
    """The test rows, with columns matched by name and nominal values by their text."""
    for name in schema.names:
        if name not in test.schema.names:
            raise InvalidData(f"the test table has no attribute {quoted(name)}")
    positions = [test.schema.names.index(name) for name in schema.names]
    intervals = {a.name for a in test.schema.attributes if a.kind == "uncertain"}
    attributes = [
        a._replace(kind="uncertain") if a.kind == "numeric" and a.name in intervals else a
        for a in schema.attributes
    ]
    read = Schema(attributes, schema.classes).read_query
    rows = map(test.cells, range(len(test)))
    return [read([cells[position] for position in positions]) for cells in rows]
