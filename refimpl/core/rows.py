"""Rows, and counting them.

A *row* is (values, class, weight), and a *cell* is one of its values with the same class and
weight. None is a missing value. Values and classes may be names or numbers: a fit uses their
positions in the declared order.

>>> rows = [(["sunny", 85], "no", 1), (["rainy", None], "yes", 1), (["sunny", 70], "yes", 1)]
>>> class_counts(rows, ["no", "yes"])
[1, 2]
>>> value_counts(column(rows, 0), ["rainy", "sunny"], ["no", "yes"])
[[0, 1], [1, 1]]
>>> missing(column(rows, 1))
[(None, 'yes', 1)]
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from refimpl.core.table import Table
from refimpl.core.tree import Split
from refimpl.exact import Rational


class Row(NamedTuple):
    """A training row at some node. `number` is its position in the table."""

    values: Sequence[Any]
    label: Any
    weight: Rational = 1
    number: int = 0


Rows = Sequence[Row]
Cells = Sequence[tuple[Any, Any, Rational]]
Classes = Sequence[Any]
Values = Sequence[Any] | None
"""A nominal attribute's declared values, or None for a numeric one."""
Attributes = Mapping[int, Values]
"""The attributes in use, by column."""


def training_rows(table: Table) -> Rows:
    """A table's rows, each of weight 1."""
    return [Row(table.values(row), label, 1, row) for row, label in enumerate(table.labels)]


def column(rows: Rows, attribute: int) -> Cells:
    """One attribute's cells."""
    return [(values[attribute], label, weight) for values, label, weight, *_ in rows]


def missing(cells: Cells) -> Cells:
    """The cells that have no value."""
    return [cell for cell in cells if cell[0] is None]


def known_values(cells: Cells) -> Sequence[Rational]:
    """The distinct values, from low to high."""
    return sorted({value for value, _, _ in cells if value is not None})


def class_counts(rows: Rows | Cells, classes: Classes) -> list[Rational]:
    """The weight of each class."""
    counts: dict[Any, Rational] = dict.fromkeys(classes, 0)
    for _, label, weight, *_ in rows:
        counts[label] += weight
    return list(counts.values())


def value_counts(cells: Cells, values: Sequence[Any], classes: Classes) -> list[list[Rational]]:
    """The class counts of each value of a nominal attribute."""
    return [class_counts([cell for cell in cells if cell[0] == v], classes) for v in values]


def as_query(values: Any, attributes: Attributes) -> Any:
    """A row's values as a tree follows them: a nominal one by its position, which is its branch."""
    return {
        a: values[a] if declared is None or values[a] is None else declared.index(values[a])
        for a, declared in attributes.items()
    }


def partition(rows: Rows, split: Split, values: Values) -> list[Rows]:
    """The rows of each value, or of each side of the cuts; then those whose value is missing."""
    cuts = split.cuts or ()
    count = len(cuts) + 1 if values is None else len(values)
    branches: list[list[Row]] = [[] for _ in range(count + 1)]
    for row in rows:
        if (value := row[0][split.attribute]) is None:
            branches[-1].append(row)
        else:
            branches[values.index(value) if values else bisect_left(cuts, value)].append(row)
    return list(branches)
