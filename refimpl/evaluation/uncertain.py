"""The uncertain tree's baselines: trees that see only the midpoints."""

from typing import Any, cast

from refimpl.core.cells import Uncertain
from refimpl.core.table import Table
from refimpl.evaluation.learners import Baseline
from refimpl.exact import ratio
from refimpl.methods import Setup


def on_midpoints(setup: Setup) -> Setup:
    """The method, shown only each uncertain value's mean, in training and in queries alike."""

    def learn(table: Table, *how: Any) -> Baseline:
        model = setup.learn(midpoints(table), *how)
        return Baseline(lambda query: model.predict_values(list(map(_mean, query))), model.tree)

    return setup._replace(learn=learn)


def midpoints(table: Table) -> Table:
    """The table with each uncertain value replaced by its mean: an interval by its midpoint."""
    attributes = [
        a._replace(kind="numeric") if a.kind == "uncertain" else a for a in table.schema.attributes
    ]
    rows = [list(map(_mean, table.cells(row))) for row in range(len(table))]
    return Table(table.schema.with_attributes(attributes), rows, table.ids)


def _mean(cell: Any) -> Any:
    if not isinstance(cell, tuple):
        return cell
    return ratio(sum((lo + hi) * chance for lo, hi, chance in cast(Uncertain, cell)), 2)
