"""The trees agree, but a prediction differs."""

from collections.abc import Sequence
from typing import Any

from refimpl import case_based
from refimpl.case_based.distance import distances
from refimpl.conformance.calls import Call
from refimpl.conformance.cases import Json
from refimpl.conformance.compare import as_number
from refimpl.conformance.diagnosis.finding import Finding, because
from refimpl.conformance.diagnosis.selection import plain_split_readings
from refimpl.conformance.tiers import EXACT_ONLY, tier_of_call
from refimpl.core.schema import Value
from refimpl.core.tree import Path
from refimpl.show.explain.case_based import weights_table
from refimpl.show.explain.figures import exact, listed
from refimpl.show.explain.queries import flow_table, neighbours_table
from refimpl.show.words import way_text
from refimpl.uncertain.values import as_pieces

Query = Sequence[Value]


def find(model: Any, query: Query, ours: Any, theirs: Json, field: str) -> Finding:
    """The rule behind one field of a prediction."""
    if model.method == "case-based":
        return _retrieved(model, query, ours, theirs, field)
    if model.method == "cost-sensitive":
        return _followed(model, query, ours, field)
    return _flowed(model, query, ours, theirs, field)


def _followed(model: Any, query: Query, ours: Any, field: str) -> Finding:
    way = f"The query's way is: {way_text(model.schema, ours.path)}."
    if _on_a_cut(ours.path, query):
        return because("shared.midpoint", f"{way} Its value lies exactly on a cut.")
    if field != "test_cost":
        return because("cost-sensitive.predict", way)
    tested = dict.fromkeys(node.split.attribute for node, _ in ours.path)
    costs = [f"{exact(model.costs.tests[a].cost)} for {model.schema.names[a]}" for a in tested]
    return because("cost-sensitive.predict-cost", f"{way} It pays {listed(costs) or 'nothing'}.")


def _flowed(model: Any, query: Query, ours: Any, theirs: Json, field: str) -> Finding:
    table, chances = flow_table(model, ours), ours.probabilities
    label = theirs.get("label")
    if field == "label" and isinstance(label, str) and label in chances:
        if chances[label] == chances[ours.label]:
            return because("shared.tie.class", "The two classes are exactly as probable.", table)
        if tier_of_call(Call(field, chances[label], chances[ours.label])) == EXACT_ONLY:
            return because("shared.exact-comparison", "The two classes nearly tie.", table)
    paths = [arrival.path for arrival in ours.arrivals]
    if any(query[node.split.attribute] is None for path in paths for node, _ in path):
        return because(f"{model.method}.predict-missing", table)
    if any(_on_a_cut(path, query) for path in paths):
        rule = "uncertain.cut" if model.method == "uncertain" else "c45.threshold"
        return because(rule, "The query's value lies exactly on a cut, so it goes left.", table)
    empty = any(arrival.source is not arrival.leaf for arrival in ours.arrivals)
    suffix = "-empty" * (empty and model.method == "uncertain")
    return because(f"{model.method}.predict{suffix}", table)


def _on_a_cut(path: Path, query: Query) -> bool:
    return any(
        piece.lo == piece.hi and piece.lo in (node.split.cuts or ())
        for node, _ in path
        if node.split
        for piece in as_pieces(query[node.split.attribute]) or ()
    )


def _retrieved(
    model: case_based.Model, query: Query, ours: case_based.Prediction, theirs: Json, field: str
) -> Finding:
    cluster = ours.cluster
    way = way_text(model.schema, cluster.path)
    rows = {model.table.row_numbers[case]: case for case in cluster.cases}
    text = f"The query's cluster is at {way}: rows {listed(map(str, rows))}."
    given = theirs.get("neighbours")
    numbers: list[Any] = list(map(as_number, given)) if isinstance(given, list) else []
    if any(number not in rows for number in numbers):
        renumbered = model.table.dropped and all(number in cluster.cases for number in numbers)
        rule = "shared.unlabelled-rows" if renumbered else "case-based.retrieval"
        return because("shared.midpoint" if _on_a_cut(cluster.path, query) else rule, text)
    if field == "weights":
        return _weights(model, ours, theirs["weights"], text)

    table = neighbours_table(model, query, ours)
    if field != "neighbours":
        rests_on = [] if numbers else ["case-based.retrieval"]
        return because(_vote(model, ours, theirs.get("label")), text, table, rests_on=rests_on)
    if len(numbers) != len(ours.neighbours):
        remark = f"{text} k is {model.settings.k}."
        return because("case-based.nearest", remark, table, rests_on=["case-based.param.k"])
    weights, cases = cluster.weighting.weights, [rows[number] for number in numbers]
    powers = distances(model.table, cases, query, weights, model.settings.p)
    position = next(i for i, each in enumerate(ours.nearest) if each.case != cases[i])
    nearer, power = ours.nearest[position], powers.at(position)
    text += f" Your row {numbers[position]} has dᵖ = {exact(power)}."
    if power == nearer.distance:
        return because("case-based.tie.neighbour", text, table)
    if tier_of_call(Call(field, power, nearer.distance)) == EXACT_ONLY:
        return because("shared.exact-comparison", text, table)
    rule = "case-based.distance" if model.settings.p == 2 else "case-based.minkowski"
    pair = [model.table.values(case) for case in (nearer.case, cases[position])]
    return because(rule, text, table, rests_on=_differences(model, list(weights), [query, *pair]))


def _weights(model: Any, ours: case_based.Prediction, given: Any, text: str) -> Finding:
    cluster, names = ours.cluster, model.schema.names
    if not ours.weights:
        return because("case-based.no-weights", text)
    table = weights_table(model, cluster)
    scored = [score.feature for score in cluster.weighting.scores]
    free = [names[feature] for feature in scored] or list(ours.weights)
    if isinstance(given, dict) and set(given) - set(free):
        return because("case-based.weighed-features", text, table)
    if not any(score.gain_ratio for score in cluster.weighting.scores):
        return because("case-based.equal-weights", text, table)
    rests_on = ["case-based.retrieval"] * bool(cluster.node.split)
    rests_on += plain_split_readings(model, scored)
    return because("case-based.weights", text, table, rests_on=rests_on)


def _vote(model: Any, ours: case_based.Prediction, label: object) -> str:
    if label in [model.schema.classes[tally.label] for tally in ours.vote.rounds[0].best]:
        return "case-based.tie.vote"
    if model.settings.vote == "majority":
        return "case-based.vote"
    at_zero = ours.nearest[0].distance == 0
    return "case-based.zero-distance-vote" if at_zero else "case-based.distance-vote"


def _differences(model: Any, features: list[int], rows: list[Query]) -> list[str]:
    """The readings of δ that enter the distances between these rows, the least obvious first."""
    missing = any(row[feature] is None for row in rows for feature in features)
    kinds = {model.schema.attributes[feature].kind for feature in features}
    names = ["missing"] * missing + sorted(kinds, reverse=True)
    return [f"case-based.{name}-difference" for name in names]
