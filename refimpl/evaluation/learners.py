"""The four methods and the baselines, behind one face: learn from a table, then answer queries."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, cast

from refimpl import methods
from refimpl.core.cells import Uncertain
from refimpl.core.information import majority
from refimpl.core.schema import Schema, Value
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational, ratio
from refimpl.model import steps_for


class Answer(NamedTuple):
    """A class, the attributes whose values it took, and how many distances were computed."""

    label: str
    tested: Collection[int] = ()
    distances: int | None = None


class Learned(NamedTuple):
    """How to answer a query, and the tree if there is one."""

    answer: Callable[[Sequence[Value]], Answer]
    tree: Node | None = None


Learner = Callable[[Table], Learned]


def method(name: str, params: Mapping[str, Any]) -> Learner:
    """One of the four methods."""

    def learn(table: Table) -> Learned:
        model = methods.fit(name, table, **params)
        return Learned(lambda query: _answer(name, model.predict_values(query)), model.tree)

    return learn


def _answer(name: str, prediction: Any) -> Answer:
    if name == "case-based":
        cluster = prediction.cluster
        tested = _on(cluster.path) | cluster.weighting.weights.keys()
        if cluster.node.split:  # the query stopped here because of this attribute's value
            tested.add(cluster.node.split.attribute)
        return Answer(prediction.label, tested, len(cluster.rows))
    ends = [prediction] if name == "cost-sensitive" else prediction.arrivals
    return Answer(prediction.label, set().union(*[_on(end.path) for end in ends]))


def _on(path: Path) -> set[int]:
    return {node.split.attribute for node, _ in path if node.split}


def commonest_class(table: Table) -> Learned:
    """Test nothing, and always give the majority class."""
    return _always(table.schema.classes[majority(_counts(table))])


def cheapest_class(matrix: Sequence[Sequence[Rational]]) -> Learner:
    """Test nothing, and always give the class whose mistakes cost least."""
    from refimpl.cost_sensitive.labels import cheapest

    def learn(table: Table) -> Learned:
        return _always(table.schema.classes[cheapest(_counts(table), matrix)])

    return learn


def _counts(table: Table) -> tuple[int, ...]:
    return tuple(map(table.labels.count, range(len(table.schema.classes))))


def _always(label: str) -> Learned:
    return Learned(lambda _: Answer(label))


def plain_knn(params: Mapping[str, Any]) -> Learner:
    """The case-based classifier's distance and vote, over all cases and equal feature weights."""
    from refimpl.case_based import Model
    from refimpl.case_based.case_base import CaseBase

    steps = steps_for(Model.method, params.get("reading"))
    settings = Model.read_settings({k: v for k, v in params.items() if k != "reading"}, steps)

    def learn(table: Table) -> Learned:
        base = CaseBase(table, steps)
        weights = {feature: ratio(1, len(base.features)) for feature in base.features}

        def answer(query: Sequence[Value]) -> Answer:
            nearest = base.neighbours(query, base.rows, weights, settings.p, settings.k)
            label = base.elect(nearest, settings.vote).winner.label
            return Answer(table.schema.classes[label], weights, len(table))

        return Learned(answer)

    return learn


def on_midpoints(learner: Learner) -> Learner:
    """The learner, shown only each uncertain value's mean, in training and in queries alike."""

    def learn(table: Table) -> Learned:
        inner = learner(midpoints(table))
        return Learned(lambda query: inner.answer(list(map(_mean, query))), inner.tree)

    return learn


def midpoints(table: Table) -> Table:
    """The table with each uncertain value replaced by its mean: an interval by its midpoint."""
    schema = table.schema
    attributes = [
        a._replace(kind="numeric") if a.kind == "uncertain" else a for a in schema.attributes
    ]
    rows = [list(map(_mean, table.cells(row))) for row in range(len(table))]
    return Table(Schema(attributes, schema.classes, schema.target), rows, table.ids)


def _mean(cell: Any) -> Any:
    if not isinstance(cell, tuple):
        return cell
    return ratio(sum((lo + hi) * chance for lo, hi, chance in cast(Uncertain, cell)), 2)
