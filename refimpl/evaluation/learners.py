"""The four methods and the baselines, behind one face: learn from a table, then answer queries."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from refimpl.core.information import majority
from refimpl.core.schema import Value
from refimpl.core.table import Table
from refimpl.core.tree import Node


class Answer(NamedTuple):
    """What is measured of a prediction. Only one that searches cases has `distances`."""

    label: str
    tested: Sequence[int] = ()
    distances: int | None = None


class Baseline(NamedTuple):
    """What is measured of a model."""

    predict_values: Callable[[Sequence[Value]], Answer]
    tree: Node | None = None


def commonest_class(table: Table, *_: Any) -> Baseline:
    """Test nothing, and always give the majority class."""
    answer = Answer(table.schema.classes[majority(table.counts)])
    return Baseline(lambda _: answer)
