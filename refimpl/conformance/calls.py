"""Every comparison that a fit and its predictions rest on, read from the nodes' records.

That includes the ones that leave no mark on the answer: a losing attribute's cuts, a subtree that
was pruned away, the C4.5 runs of S1. Had one gone the other way, the answer might differ.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from refimpl import c45, case_based
from refimpl.c45.choose import ALLOWANCE, average_gain, many_valued, valid_splits
from refimpl.case_based.distance import distances
from refimpl.conformance.cut_lists import Option, cut_options
from refimpl.core.decisions import Choice
from refimpl.core.information import sizes
from refimpl.core.schema import Value
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path
from refimpl.cost_sensitive.labels import cheapest, takes_cheapest
from refimpl.exact import Number, Rational, ratio
from refimpl.methods import AnyModel
from refimpl.uncertain.values import as_pieces


class Call(NamedTuple):
    """Two numbers that are compared, and `what` that decides."""

    what: str
    a: Number | float
    b: Number | float


Calls = Iterator[Call]


def fit_calls(model: AnyModel) -> Calls:
    """The comparisons that made the model."""
    assert model.table is not None
    yield from _values(model.table)
    if isinstance(model, case_based.Model):
        yield from _selection(model)
    if model.method == "cost-sensitive":
        yield from _costs(model)
    for node in _every_node(model.tree):
        yield from _node(model, node)


def prediction_calls(model: AnyModel, query: Sequence[Value]) -> Calls:
    """The comparisons that make one prediction."""
    prediction = model.predict_values(query)
    if isinstance(model, case_based.Model):
        cluster = prediction.cluster
        yield from _routes([(*cluster.path, (cluster.node, 0))], query)
        yield from _retrieval(model, query, prediction)
    elif model.method == "cost-sensitive":
        yield from _routes([prediction.path], query)
    else:
        yield from _routes([arrival.path for arrival in prediction.arrivals], query)
        yield from _largest("the most probable class", list(prediction.probabilities.values()))


def _every_node(root: Node) -> Iterator[Node]:
    """The tree's nodes, and all those that pruning took away."""
    pending, seen = [root], set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            pending += filter(None, [*node.children, node.why.replaced, node.why.raised_from])


def _node(model: AnyModel, node: Node) -> Calls:
    why = node.why
    yield from _above_zero("a class's weight", node.counts)
    if model.method == "uncertain":
        yield from _above_zero("a row's weight", [row.weight for row in why.rows])
    for check in why.checks + why.pruning:
        if check.value is not None and check.threshold is not None:
            yield Call(check.rule, check.value, check.threshold)
    yield from _label(model, node)
    if why.choice:
        yield from _contest(why.choice)
    if any(check.rule == "no-candidates" for check in why.checks):
        attributes: Iterable[int] = range(len(model.schema.attributes))
        if model.method == "case-based":
            attributes = [score.feature for score in why.scores]
        yield from _cuts(model, node, attributes)
        if model.method == "c45":
            yield from _c45_splits(model, node)
    if model.method == "c45" and model.settings.prune and any(c.split for c in node.present):
        yield from _largest("the heaviest child", [child.weight for child in node.present])


def _label(model: Any, node: Node) -> Calls:
    """An empty leaf is labelled from its parent's counts, so it is looked at from there."""
    stops = {node.stop, *[child.stop for child in node.present if not any(child.counts)]}
    if model.method == "cost-sensitive" and node.why.pruning:
        stops.add("total-cost")
    for stop in filter(None, stops if any(node.counts) else ()):
        if model.method == "cost-sensitive" and takes_cheapest(stop, model.settings.labels):
            yield from _contest(cheapest(node.counts, model.costs.matrix))
        else:
            yield from _largest("the majority class", node.counts)


def _cuts(model: AnyModel, node: Node, attributes: Iterable[int]) -> Calls:
    for attribute in attributes:
        options = cut_options(model, node, attribute)
        for option in options:
            yield Call("the weight on one side of a cut", option.lighter_side, option.least)
            if option.min_gap:
                yield Call("min_gap", option.gap, option.min_gap)
        if allowed := [option for option in options if option.allowed]:
            entropies = [option.entropy for option in allowed]
            best = entropies.index(min(entropies))
            yield from _against("the best cut", entropies, best)
            if model.method == "c45":
                yield from _c45_cut(node, attribute, allowed[best])


def _c45_cut(node: Node, attribute: int, best: Option) -> Calls:
    rows = node.why.rows
    yield Call("the number of known rows", len(rows) - rows.missing(attribute)[0], 2 * best.least)
    assert best.middle is not None
    for level in rows.table.columns[attribute].levels:
        yield Call("the threshold", level, best.middle)


def _c45_splits(model: AnyModel, node: Node) -> Calls:
    rows, scores = node.why.rows, node.why.scores
    for position, attribute in enumerate(model.schema.attributes):
        for size in sizes(rows.by_value(position)[:-1]) if attribute.kind == "nominal" else ():
            yield Call("min_rows", ratio(size, rows.scale), model.settings.min_rows)
    for score in scores:
        if hasattr(score, "gain"):
            yield Call("a gain above 0", score.gain, 0)
    valid = valid_splits(scores)
    if (average := average_gain(valid, many_valued(rows.table))) is not None:
        for score in valid:
            yield Call("the average gain", score.gain, average - ALLOWANCE)


def _costs(model: Any) -> Calls:
    tests, matrix = model.costs.tests, model.costs.matrix
    amounts = [amount for test in tests for amount in (test.cost, test.wait, test.resources)]
    yield from _above_zero("a cost", amounts + [cost for row in matrix for cost in row])


def _selection(model: case_based.Model) -> Calls:
    ranking, rounds, table = model.selection.ranking, model.selection.rounds, model.table
    yield from _cuts(model, model.tree, [score.feature for score in ranking])
    yield from _ratios_above_zero(ranking)
    for lower, higher in pairwise(score.gain_ratio for score in ranking if score.gain_ratio):
        yield Call("S11's ranking", lower, higher)
    for before, after in pairwise(rounds):
        yield Call("S16's accuracy", after.accuracy, before.accuracy)
    for each in rounds if len(rounds) > 1 else ():
        judge = c45.fit(table.with_attributes(each.features))
        yield from fit_calls(judge)
        for row in range(len(table)):
            values = [table.values(row)[feature] for feature in each.features]
            chances = judge.predict_values(values).probabilities
            yield from _largest("S13's most probable class", list(chances.values()))


def _retrieval(model: case_based.Model, query: Sequence[Value], prediction: Any) -> Calls:
    cluster, settings = prediction.cluster, model.settings
    scores, weights = cluster.weighting.scores, cluster.weighting.weights
    yield from _cuts(model, cluster.node, [score.feature for score in scores])
    yield from _ratios_above_zero(scores)
    to_each = distances(model.table, cluster.cases, query, weights, settings.p)
    powers = sorted(map(to_each.at, range(len(cluster.cases))))
    for nearer, farther in pairwise(powers[: settings.k + 1]):
        yield Call("the order of the neighbours", nearer, farther)
    for farther in powers[settings.k + 1 :]:
        yield Call("the last neighbour", powers[settings.k - 1], farther)
    if settings.vote == "distance":
        yield from (Call("a distance of 0", power, 0) for power in powers[: settings.k])
    yield from _contest(prediction.vote)


def _ratios_above_zero(scores: Sequence[Any]) -> Calls:
    return (Call("a gain ratio above 0", each.gain_ratio, 0) for each in scores if each.candidate)


def _values(table: Table) -> Calls:
    """A cut must fit between any two neighbouring values."""
    for attribute, column in zip(table.schema.attributes, table.columns, strict=True):
        if attribute.kind != "nominal":
            pieces = [piece for level in column.levels for piece in as_pieces(level) or ()]
            yield from _above_zero("a piece's probability", [p.probability for p in pieces])
            for low, high in pairwise(sorted({end for piece in pieces for end in piece[:2]})):
                yield Call("two neighbouring values", low, ratio(low + high, 2))


def _routes(paths: Iterable[Path], query: Sequence[Value]) -> Calls:
    for split in {node.split for path in paths for node, _ in path if node.split}:
        for piece in as_pieces(query[split.attribute]) or ():
            if piece.lo == piece.hi:
                yield from (Call("a query's side of a cut", piece.lo, c) for c in split.cuts or ())
            else:
                yield Call("the width of a query's interval", piece.lo, piece.hi)


def _contest(choice: Choice[Any]) -> Calls:
    """In each round, the best candidate against every other that was still in."""
    entrants = choice.candidates
    for criterion, best in choice.rounds:
        value = attrgetter(criterion.field)
        for rival in entrants:
            if rival is not best[0]:
                yield Call(criterion.field, value(best[0]), value(rival))
        entrants = best


def _largest(what: str, numbers: Sequence[Number]) -> Calls:
    return _against(what, numbers, max(range(len(numbers)), key=numbers.__getitem__))


def _against(what: str, numbers: Sequence[Number], winner: int) -> Calls:
    return (Call(what, numbers[winner], x) for i, x in enumerate(numbers) if i != winner)


def _above_zero(what: str, amounts: Iterable[Rational]) -> Calls:
    """An amount of 0 is 0 in any arithmetic, so it is no tie; a tiny one could be taken for it."""
    return (Call(what, amount, 0) for amount in set(amounts) if amount)
