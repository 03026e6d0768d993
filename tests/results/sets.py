"""The public data sets of docs/results.md, and how each is prepared."""

import sys
from fractions import Fraction
from math import ceil

from refimpl import Table, read_table
from refimpl.evaluation.folds import stratified_folds

COST_SETS = ("bupa", "heart", "hepatitis", "pima", "thyroid")
PLAIN_SETS = {
    "few classes": (
        *("arff/contact-lenses", "arff/labor", "arff/iris", "costs/hepatitis", "arff/wine"),
        *("costs/heart", "costs/bupa", "arff/vote", "arff/diabetes", "arff/credit-g"),
    ),
    "many classes": ("arff/glass", "arff/segment", "arff/soybean", "arff/letter"),
    "imbalanced": ("costs/thyroid", "arff/hypothyroid"),
}
INTERVAL_SETS = ("cars", "car_models", "water_flow", "china_temp")
WIDENED_SETS = ("iris", "wine", "glass", "diabetes")
WIDTH = Fraction(1, 10)
MOST_ROWS = 2_500


def files():
    """Every file that the experiments read, within the data folder."""
    costs = [f"costs/{name}.{kind}" for name in COST_SETS for kind in ("arff", "toml")]
    intervals = [f"interval/{name}.csv" for name in INTERVAL_SETS]
    plain = [f"{name}.arff" for names in PLAIN_SETS.values() for name in names]
    return sorted({*costs, *intervals, *plain})


def read(folder, name):
    """The set. Of one with more than `MOST_ROWS` rows, a stratified half, or third, and so on."""
    print(name, file=sys.stderr)
    table = read_table(folder / name, target="class" if name == "arff/wine.arff" else None)
    parts = stratified_folds(table.labels, ceil(len(table) / MOST_ROWS), seed=0)
    return table.with_rows([row for row, part in enumerate(parts) if part == 0])


def with_intervals(folder, name):
    """A set of intervals, or one of numbers with each made `WIDTH` of its column's range wide."""
    if name in INTERVAL_SETS:
        return read(folder, f"interval/{name}.csv")
    table = read(folder, f"arff/{name}.arff")
    reach = [WIDTH * (column.levels[-1] - column.levels[0]) / 2 for column in table.columns]
    rows = [
        [*((x - r, x + r) for x, r in zip(values, reach, strict=True)), label]
        for *values, label in map(table.cells, range(len(table)))
    ]
    attributes = [attribute._replace(kind="uncertain") for attribute in table.schema.attributes]
    return Table(table.schema.with_attributes(attributes), rows)
