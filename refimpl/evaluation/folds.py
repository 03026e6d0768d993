"""Which rows a model learns from, and which it is tested on."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Integral
from random import Random
from typing import Any

from refimpl.core.errors import InvalidData, InvalidParameter, quoted
from refimpl.core.schema import Schema, Value
from refimpl.core.table import Table
from refimpl.read import as_table

DEFAULT_FOLDS = 10

Progress = Callable[[str, int, int], None]
"""Is told what is being measured, how many rows have been tested, and how many there are."""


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

    def __init__(self, data: object, folds: Any, seed: Any, test: Any, progress: Any) -> None:
        if not _is_whole(seed) or seed < 0:
            raise InvalidParameter(f"seed must be a whole number, 0 or more, not {quoted(seed)}")
        if test is not None and folds is not None:
            raise InvalidParameter("give either folds or a test table, and not both")
        if progress is not None and not callable(progress):
            raise InvalidParameter(f"progress must be a function, not {quoted(progress)}")
        self.table, self.seed = as_table(data), int(seed)
        self.test = None if test is None else as_table(test, like=self.table)
        self.tables = [self.table, self.test] if self.test else [self.table]
        self.folds = None if self.test else _fold_count(folds, len(self.table))
        self.rows = len(self.tables[-1])
        self.classes = tuple(dict.fromkeys(c for each in self.tables for c in each.schema.classes))
        self.progress: Progress = progress or (lambda *_: None)

    def rounds(self) -> Iterator[tuple[Table, list[tuple[Value, ...]], list[str]]]:
        """Each training table, its queries and their true classes. Every row is tested once."""
        table = self.table
        if self.test:
            actual = [self.test.schema.classes[label] for label in self.test.labels]
            yield table, _as_queries(self.test, table.schema), actual
        elif self.folds:
            fold_of = stratified_folds(table.labels, self.folds, self.seed)
            for fold in range(self.folds):
                held = [row for row, each in enumerate(fold_of) if each == fold]
                rest = [row for row, each in enumerate(fold_of) if each != fold]
                actual = [table.schema.classes[table.labels[row]] for row in held]
                yield table.with_rows(rest), list(map(table.values, held)), actual


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _fold_count(folds: int | None, rows: int) -> int:
    if rows < 2:
        raise InvalidData("cross-validation needs at least 2 rows with a class")
    if folds is None:
        return min(DEFAULT_FOLDS, rows)
    if not _is_whole(folds) or not 2 <= folds <= rows:
        raise InvalidParameter(
            f"folds must be a whole number from 2 to the {rows:,} rows, not {quoted(folds)}"
        )
    return int(folds)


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
