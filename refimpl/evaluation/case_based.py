"""The case-based classifier's baseline."""

from collections.abc import Sequence

from refimpl.case_based import Settings
from refimpl.case_based.case_base import CaseBase
from refimpl.core.schema import Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.evaluation.learners import Answer, Baseline
from refimpl.exact import ratio


def plain_knn(table: Table, settings: Settings, steps: Steps) -> Baseline:
    """The classifier's distance and vote, over all cases and equal feature weights."""
    base = CaseBase(table, steps)
    weights = {feature: ratio(1, len(base.features)) for feature in base.features}

    def answer(query: Sequence[Value]) -> Answer:
        nearest = base.neighbours(query, base.rows, weights, settings.p, settings.k)
        label = base.elect(nearest, settings.vote).winner.label
        return Answer(table.schema.classes[label], list(weights), len(table))

    return Baseline(answer)
