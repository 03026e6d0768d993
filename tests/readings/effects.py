"""What each named reading changes: in the golden cases, and fold by fold on public data."""

from math import ceil
from operator import ne
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from refimpl import fit, methods, read_params, solve
from refimpl.evaluation.folds import Trial, stratified_folds
from refimpl.protocol.answers import write_fit
from refimpl.readings import names, shipped
from tests.readings.models import golden
from tests.results.noise import FOLDS, sign
from tests.results.sets import COST_SETS, INTERVAL_SETS, read, with_intervals

FIGURES = Path(__file__).parents[2] / "docs" / "readings.json"
MOST_ROWS = 320
MISSED, FALSE_ALARM = 1_000, 200
PLAIN_SETS = ("arff/labor", "arff/iris", "arff/wine", "arff/glass", "arff/vote")
SETS = {
    "cost-sensitive": [*[f"costs/{name}" for name in COST_SETS], *PLAIN_SETS, "arff/soybean"],
    "case-based": ["costs/bupa", "costs/heart", "costs/hepatitis", *PLAIN_SETS],
    "uncertain": [*INTERVAL_SETS, "iris", "wine", "glass", "costs/thyroid", "arff/soybean"],
    "c45": [*[f"costs/{name}" for name in COST_SETS], *PLAIN_SETS, "arff/soybean"],
}
TOO_SLOW = {"uncertain-triangular": ("water_flow", "china_temp")}


class Fold(NamedTuple):
    """A fold's tree, and its labels, accuracy and mean total cost on the rows held out."""

    tree: object
    labels: list
    accuracy: float
    cost: float | None


def readings_of(method):
    return [name for name in names() if method in shipped(name).methods]


def shape(node):
    """A tree's questions and labels, without its counts and stop reasons."""
    if not node or "children" not in node:
        return node and node["label"]
    return node["attribute"], node.get("cuts"), list(map(shape, node["children"]))


def trees(requests, reading=None):
    return [shape(solve(request, reading=reading).get("tree")) for request in requests]


def on_golden_cases():
    """By reading: how many of its method's valid `fit` cases get another tree, and of how many."""
    figures = {}
    for method in methods.METHODS:
        requests = [case.request for case in golden(method) if case.request["op"] == "fit"]
        ours = trees(requests)
        for name in readings_of(method):
            figures[name] = [sum(map(ne, trees(requests, name), ours)), len(requests)]
    return figures


def prepared(folder, method, name):
    """The table, cut down to `MOST_ROWS`, and its costs if it has them and the method uses them."""
    table = read(folder, f"{name}.arff") if "/" in name else with_intervals(folder, name)
    parts = stratified_folds(table.labels, ceil(len(table) / MOST_ROWS), seed=0)
    table = table.with_rows([row for row, part in enumerate(parts) if part == 0])
    if method != "cost-sensitive" or not name.startswith("costs/"):
        return table, {}
    classes = table.schema.classes
    usual = classes[table.counts.index(max(table.counts))]
    mistakes = [
        {"actual": actual, "predicted": other, "cost": FALSE_ALARM if actual == usual else MISSED}
        for actual in classes
        for other in classes
        if other != actual
    ]
    return table, read_params(folder / f"{name}.toml") | {"misclassification": mistakes}


def folds(method, table, params, reading=None):
    for training, queries, classes in Trial(table, FOLDS, 0, None, None).rounds():
        model = fit(method, training, reading=reading, **params)
        pairs = list(zip(map(model.predict_values, queries), classes, strict=True))
        cost = None
        if params:
            matrix, at = model.costs.matrix, model.schema.classes.index
            cost = float(mean(p.test_cost + matrix[at(p.label)][at(j)] for p, j in pairs))
        labels, accuracy = [p.label for p, _ in pairs], mean(p.label == j for p, j in pairs)
        yield Fold(shape(write_fit(model)["tree"]), labels, 100 * accuracy, cost)


def compared(theirs, ours):
    """One set's figures: percentages, and for each measure its two means and who clearly wins."""
    pairs = list(zip(theirs, ours, strict=True))
    labels = [pair for a, b in pairs for pair in zip(a.labels, b.labels, strict=True)]
    figures = {
        "trees": round(100 * mean(a.tree != b.tree for a, b in pairs), 2),
        "labels": round(100 * mean(a != b for a, b in labels), 2),
    }
    for measure in ["accuracy"] + ["cost"] * (ours[0].cost is not None):
        a, b = ([getattr(fold, measure) for fold in each] for each in (theirs, ours))
        figures[measure] = [round(mean(a), 2), round(mean(b), 2), sign(a, b)]
    return figures


def on_real_data(folder, sets=SETS):
    """By reading, then by set."""
    figures = {}
    for method in sets:
        for name in sets[method]:
            table, params = prepared(folder, method, name)
            ours = list(folds(method, table, params))
            for reading in [r for r in readings_of(method) if name not in TOO_SLOW.get(r, ())]:
                theirs = list(folds(method, table, params, reading))
                figures.setdefault(reading, {})[name.split("/")[-1]] = compared(theirs, ours)
    return figures
