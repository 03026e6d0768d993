"""What the four fitted models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

import refimpl
from refimpl.core.schema import Query, Schema, Value
from refimpl.core.table import Table
from refimpl.core.tree import Node

S = TypeVar("S")
P = TypeVar("P")


class Model(ABC, Generic[S, P]):
    """A `tree`, the `settings` that it was fitted with, and the `schema` of its training table.

    `table` is that table, where the model has it: a saved model keeps it only if it is case-based.
    """

    method: ClassVar[str]

    def __init__(self, schema: Schema, settings: S, tree: Node, table: Table | None = None) -> None:
        self.schema = schema
        self.settings = settings
        self.tree = tree
        self.table = table

    def predict(self, query: Query) -> P:
        """Classify one row, given as a dict by attribute name or as a list in column order."""
        return self.predict_values(self.schema.read_query(query))

    @abstractmethod
    def predict_values(self, values: Sequence[Value]) -> P:
        """Classify a row that has been read already, such as `table.values(row)`."""

    def __repr__(self) -> str:
        return f"<{self.method} model of {self.schema.target!r}, {len(self.tree.leaves())} leaves>"

    # Drawing belongs to a higher layer. These two hooks reach it through the public names.

    def __str__(self) -> str:
        return refimpl.to_text(self)

    def _repr_svg_(self) -> str:
        return refimpl.to_svg(self)
