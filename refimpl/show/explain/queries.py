"""How one prediction came about: its path and cost, its neighbours, or its flow of probability."""

from collections.abc import Sequence
from functools import partial

from refimpl import case_based, cost_sensitive
from refimpl.case_based.distance import differences
from refimpl.case_based.vote import ballots
from refimpl.core import flow
from refimpl.core.numerals import show_value
from refimpl.core.schema import Value
from refimpl.core.tree import Path
from refimpl.cost_sensitive.model import path_cost
from refimpl.methods import AnyModel
from refimpl.show.explain.case_based import cases_text, weighing
from refimpl.show.explain.checks import contest_text
from refimpl.show.explain.document import Block, Grid, NodeName, Paragraph, Picture, Section
from refimpl.show.explain.figures import brief, decimal, digits_to_part, exact, listed
from refimpl.show.neighbours import distance_of, nearest_cases
from refimpl.show.places import Place, Places
from refimpl.show.rows import row_name, value_text
from refimpl.show.words import MOST_CLASSES, conditions, counts_text, stop_text, way_text

MOST_ARRIVALS = 12
MOST_FEATURES = 6
"""Past this many features, the table of neighbours has no column for each."""


def query_section(model: AnyModel, places: Places, values: Sequence[Value], name: str) -> Section:
    """The derivation of one query's class."""
    prediction, attributes = model.predict_values(values), model.schema.attributes
    cells = list(zip(attributes, values, strict=True))
    text = ", ".join(f"{a.name} = {value_text(a, v)}" for a, v in cells if v is not None)
    if missing := listed((a.name for a, v in cells if v is None), most=6):
        text += f"{'. ' * bool(text)}Missing, or unknown to the model: {missing}"
    blocks: list[Block] = [Paragraph(f"{text}.")] if text else []
    if isinstance(model, cost_sensitive.Model):
        blocks += _path_and_cost(model, places, prediction)
    elif isinstance(model, case_based.Model):
        blocks += _retrieval(model, places, values, prediction)
    else:
        blocks += _flow(model, places, values, prediction)
    return Section(f"{name} ⇒ {prediction.label}", blocks)


def neighbours_table(
    model: case_based.Model, values: Sequence[Value], prediction: case_based.Prediction
) -> Grid:
    """The nearest cases: how each differs from the query, its distance, and its vote."""
    table, nearest, p = model.table, prediction.nearest, model.settings.p
    weights, cases = prediction.cluster.weighting.weights, [each.case for each in nearest]
    features = list(weights) if len(weights) <= MOST_FEATURES else []
    deltas = [differences(table, cases, feature, values[feature]) for feature in features]
    votes = ballots(nearest, model.settings.vote)
    rows = [
        [
            row_name(table, case),
            model.schema.classes[label],
            *(brief(delta.at(i)) for delta in deltas),
            exact(power),
            *[decimal(distance_of(power, p))] * (p > 1),
            exact(votes[i]),
        ]
        for i, (case, label, power) in enumerate(nearest)
    ]
    by_feature = [f"δ {model.schema.names[feature]}" for feature in features]
    return Grid(["case", "class", *by_feature, f"d{_power(p)}", *["d"] * (p > 1), "vote"], rows)


def flow_table(model: AnyModel, prediction: flow.Prediction, places: Places | None = None) -> Grid:
    """The weight that reaches each leaf, and the leaf's rows. Of many, only the heaviest."""
    places, arrivals, rows = places or Places(model), prediction.arrivals, []
    weights = [float(arrival.weight) for arrival in arrivals]
    heaviest = sorted(range(len(arrivals)), key=lambda i: -weights[i])
    for i in sorted(heaviest[:MOST_ARRIVALS]):
        path, leaf, weight = arrival = arrivals[i]
        counts = counts_text(arrival.source.counts, model.schema.classes)
        counts += " (its parent's)" * (arrival.source is not leaf)
        rows.append(
            [NodeName(places.name(leaf)), way_text(model.schema, path), exact(weight), counts]
        )
    if rest := heaviest[MOST_ARRIVALS:]:
        rows.append(["", f"{len(rest):,} lighter", decimal(sum(weights[i] for i in rest)), ""])
    return Grid(["leaf", "way", "weight", "training rows"], rows)


def _path_and_cost(
    model: cost_sensitive.Model, places: Places, prediction: cost_sensitive.Prediction
) -> list[Block]:
    _, cost, path, leaf = prediction
    rows = [
        [*step, show_value(path_cost(path[:depth], model.costs))]
        for depth, step in enumerate(_steps(model, places, path), 1)
    ]
    about = [counts_text(leaf.counts, model.schema.classes), stop_text(leaf.stop)]
    text = (
        f"It reaches leaf {places.name(leaf)} ({'; '.join(filter(None, about))}), whose class is "
        f"{prediction.label}. Its tests cost {show_value(cost)}: each is paid for once, even if "
        "its value is missing."
    )
    return [
        *[Grid(["node", "answer", "cost so far"], rows)] * bool(rows),
        Paragraph(text, "reading"),
    ]


def _retrieval(
    model: case_based.Model,
    places: Places,
    values: Sequence[Value],
    prediction: case_based.Prediction,
) -> list[Block]:
    cluster, (_, _, k, p, rule) = prediction.cluster, model.settings
    steps = _steps(model, places, cluster.path)
    end = f"reaches leaf {places.name(cluster.node)}"
    if cluster.node.split:
        name = model.schema.names[cluster.node.split.attribute]
        end = f"stops at node {places.name(cluster.node)}, which has no branch for its {name}"
    power = _power(p)
    distance = (
        f"The distance is d{power} = Σ weight × δ{power}. For numbers, δ is the gap as a part of "
        "the feature's range; for names, 0 or 1; and where a value is missing, 1."
    )
    voting = f"Up to {k:,} nearest cases vote, "
    if rule == "majority":
        votes = Paragraph(f"{voting}with one vote each.")
    else:
        votes = Paragraph(f"{voting}with 1/d{power} each; if any is at 0, only those.", "extension")
    classes, earliest = model.schema.classes, "the class whose neighbour comes first"
    return [
        *[Grid(["node", "answer"], steps)] * bool(steps),
        Paragraph(f"It {end}. That cluster is {cases_text(model, cluster)}."),
        *weighing(model, cluster),
        Paragraph(distance, "reading"),
        votes,
        neighbours_table(model, values, prediction),
        *_next_nearest(model, values, prediction),
        Picture(partial(_draw, model, values)),
        Paragraph(contest_text(prediction.vote, lambda tally: classes[tally.label], earliest)),
    ]


def _next_nearest(
    model: case_based.Model, values: Sequence[Value], prediction: case_based.Prediction
) -> list[Block]:
    """The first case that has no vote, and whether only a tie-break kept it out."""
    *_, last = voters = prediction.nearest
    if len(voters) == len(prediction.cluster.cases):
        return []
    case, label, power = nearest_cases(model, values, prediction, len(voters) + 1)[-1]
    name = f"{row_name(model.table, case)} ({model.schema.classes[label]})"
    if power == last.distance:
        return [Paragraph(f"{name} is just as near, but the earlier row comes first.", "reading")]
    away = exact(power, digits_to_part(power, last.distance))
    return [Paragraph(f"The next nearest is {name}, at d{_power(model.settings.p)} = {away}.")]


def _draw(model: case_based.Model, values: Sequence[Value]) -> str:
    from refimpl.show.svg.neighbours import draw_neighbours

    return draw_neighbours(model, values)


def _flow(
    model: AnyModel, places: Places, values: Sequence[Value], prediction: flow.Prediction
) -> list[Block]:
    label, chances, arrivals = prediction
    if len(arrivals) == 1:
        path, leaf, _ = arrival = arrivals[0]
        whose = "its" if arrival.source is leaf else "it has no rows, so its parent's"
        counts = counts_text(arrival.source.counts, model.schema.classes)
        text = f"All its weight reaches leaf {places.name(leaf)}; {whose} rows are {counts}."
        steps = [*_steps(model, places, path), [NodeName(places.name(leaf)), f"⇒ {label}"]]
        blocks: list[Block] = [Grid(["node", "answer"], steps), Paragraph(text)]
    else:
        how = "A missing value goes down every branch, by the branch's share of the training rows. "
        how *= any(values[a] is None for w in arrivals for a in Place(w.leaf, w.path).tested)
        if model.method == "uncertain":
            how += "An interval goes down each branch with the probability that it lies there. "
        adding = "P(class) = Σ weight × the class's part of the leaf's rows."
        blocks = [
            Paragraph(f"Its weight of 1 is divided among {len(arrivals):,} leaves. {how}".strip()),
            flow_table(model, prediction, places),
            Paragraph(adding, "standard"),
        ]
    few = len(chances) <= MOST_CLASSES
    shown = [name for name, chance in chances.items() if few or float(chance) or name == label]
    top = decimal(chances[label])
    tied = [
        n
        for n in shown
        if decimal(chances[n]) == top and (n == label or chances[n] == chances[label])
    ]
    verdict = (
        f"{listed(tied)} tie exactly, and the earlier class wins" if tied[1:] else "Most probable"
    )
    rows = [[name, exact(chances[name])] for name in shown]
    table = Grid(["class", "probability"], rows, shown.index(label))
    return [*blocks, table, Paragraph(f"{verdict}: {label}.")]


def _steps(model: AnyModel, places: Places, path: Path) -> list[list[str]]:
    answers = zip(path, conditions(model.schema, path), strict=True)
    return [[NodeName(places.name(node)), answer] for (node, _), answer in answers]


def _power(p: int) -> str:
    return "" if p == 1 else str(p).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
