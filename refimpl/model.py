"""What the four fitted models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any, ClassVar, NamedTuple, Self

import refimpl
from refimpl.core.errors import InvalidParameter, refusing, within
from refimpl.core.parameters import read_settings
from refimpl.core.rows import Attributes, Rows, training_rows
from refimpl.core.schema import Query, Schema, Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Contest, Node
from refimpl.read import as_table
from refimpl.readings import Readings, load
lazy from refimpl.read.queries import read_query


class Training(NamedTuple):
    """A table as the steps take it. Nominal values and classes are their declared positions."""

    rows: Rows
    attributes: Attributes
    classes: range

    @classmethod
    def of(cls, table: Table, steps: Steps) -> Training:
        rows, schema = steps.bind(training_rows)(table), table.schema
        attributes = {
            column: range(len(each.values)) if each.kind == "nominal" else None
            for column, each in enumerate(schema.attributes)
        }
        return cls(rows, attributes, range(len(schema.classes)))


def steps_for(method: str, reading: Readings = None, strict: bool = False) -> Steps:
    """A method's steps under the readings that concern it. If `strict`, all of them must."""
    readings = load(reading)
    steps = Steps(method, readings) if readings else _default_steps(method)
    for name in steps.replaced:  # now, before a notebook gives its variables other values
        steps.bind(steps.defaults[name])
    for idle in readings if strict else ():
        if idle not in steps.readings:
            whose = f": it is for {' and '.join(idle.methods)}" if idle.methods else ""
            raise InvalidParameter(f"{idle.name} replaces no step of {method}{whose}")
    return steps


_default_steps = cache(Steps)


class Model[S: NamedTuple, P](ABC):
    """A `tree`, the `settings` and `steps` that it was fitted with, and its table's `schema`.

    `table` is that table, where the model has it: a saved model keeps it only if it is case-based.
    """

    method: ClassVar[str]
    record: ClassVar[Any]
    """The method's `Settings`."""
    takes_intervals: ClassVar[bool] = False

    def __init__(
        self,
        schema: Schema,
        settings: S,
        tree: Node,
        table: Table | None = None,
        steps: Steps | None = None,
    ) -> None:
        if self.takes_intervals:  # a query may be uncertain where every training value was not
            schema = schema.with_attributes(
                a._replace(kind="uncertain") if a.kind == "numeric" else a
                for a in schema.attributes
            )
        self.schema = schema
        self.settings = settings
        self.tree = tree
        self.table = table
        self.steps = steps or steps_for(self.method)

    @classmethod
    def fit(cls, table: object, /, *, reading: Readings = None, **params: Any) -> Self:
        """Fit the method to a table. Its `Settings` describes the parameters."""
        steps = steps_for(cls.method, reading, strict=True)
        with refusing():
            return cls.learn(cls.checked(as_table(table)), cls.read_settings(params, steps), steps)

    @classmethod
    def checked(cls, table: Table) -> Table:
        """The table, unless it has intervals and the method takes none."""
        if not cls.takes_intervals:
            table.refuse_uncertain(cls.method)
        return table

    @classmethod
    def read_settings(cls, params: Mapping[str, Any], steps: Steps) -> S:
        """The given parameters, over the readings' defaults and then the method's own."""
        for each in steps.readings:
            within(each.name, partial(read_settings, cls.record), each.params)
        defaults = {name: value for each in steps.readings for name, value in each.params.items()}
        settings: S = read_settings(cls.record, defaults | dict(params))
        return settings

    @classmethod
    @abstractmethod
    def learn(cls, table: Table, settings: S, steps: Steps) -> Self:
        """Run the method's steps on a table."""

    @classmethod
    @abstractmethod
    def root_contest(cls, table: Table, settings: S, steps: Steps) -> Contest:
        """The contest of the attributes on all the rows, even if the root would be a leaf."""

    @cached_property
    def used(self) -> set[str]:
        """The attributes that a prediction may look at: those of the splits, and any selected."""
        splits = {self.schema.names[n.split.attribute] for n in self.tree.walk() if n.split}
        return splits.union(getattr(self, "selected", ()))

    def predict(self, query: Query) -> P:
        """Classify one row, given by attribute name, as in a dict, or as a list in column order."""
        return self.predict_values(read_query(self, query))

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
