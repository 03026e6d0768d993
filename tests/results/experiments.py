"""The three experiments of docs/results.md. Each gives figures by data set, then by method."""

import sys
from fractions import Fraction

from refimpl import Schema, Table, compare, read_params, read_table

ERROR_COSTS = (10, 50, 100, 500, 1_000, 5_000, 10_000)
COST_SETS = ("bupa", "heart", "hepatitis", "pima", "thyroid")
CASE_SETS = (
    *("arff/contact-lenses", "arff/labor", "arff/iris", "costs/hepatitis", "arff/wine"),
    *("arff/glass", "costs/heart", "costs/bupa", "arff/vote", "arff/soybean", "arff/diabetes"),
    "arff/credit-g",
)
INTERVAL_SETS = ("cars", "car_models", "water_flow", "china_temp")
WIDENED_SETS = ("iris", "wine", "glass", "diabetes")
WIDTH = Fraction(1, 10)


def files():
    """Every file that the experiments read, within the data folder."""
    costs = [f"costs/{name}.{kind}" for name in COST_SETS for kind in ("arff", "toml")]
    intervals = [f"interval/{name}.csv" for name in INTERVAL_SETS]
    return sorted({*costs, *intervals, *(f"{name}.arff" for name in CASE_SETS)})


def read(folder, name):
    print(name, file=sys.stderr)
    return read_table(folder / name, target="class" if name == "arff/wine.arff" else None)


def percent(part):
    return round(float(100 * part), 3)


def costs(folder, name):
    """For each error cost, the average total cost as a percentage of Turney's standard cost."""
    table, tests = read(folder, f"costs/{name}.arff"), read_params(folder / f"costs/{name}.toml")
    classes, folds = table.schema.classes, 3 if name == "thyroid" else 10
    all_tests = sum(Fraction(test["cost"]) for test in tests["tests"].values())
    outside = 1 - Fraction(max(map(table.labels.count, range(len(classes)))), len(table))
    trees, figures = ["cost-sensitive", "eg2", "gain"], {}
    for cost in ERROR_COSTS:
        pairs = [(a, b) for a in classes for b in classes if a != b]
        mistakes = [{"actual": a, "predicted": b, "cost": cost} for a, b in pairs]
        for suffix, only in (("", [*trees, "c45", "majority"]), (" post_prune", trees)):
            params = tests | {"misclassification": mistakes, "post_prune": bool(suffix)}
            for method, result in measured(table, folds, only, **params).items():
                share = result.total_cost / (all_tests + cost * outside)
                figures.setdefault(method + suffix, []).append(percent(share))
    return figures


def cases(folder, name):
    """Accuracy, and the distances that a query takes."""
    table = read(folder, f"{name}.arff")
    results = measured(table, 10, ["case-based", "c45", "knn"])
    return {
        "rows": len(table),
        **{method: percent(result.accuracy) for method, result in results.items()},
        **{f"{m} distances": round(float(results[m].distances), 3) for m in ("case-based", "knn")},
    }


def intervals(folder, name):
    """Accuracy, and the mean number of nodes."""
    if name in INTERVAL_SETS:
        table = read(folder, f"interval/{name}.csv")
    else:
        table = widened(read(folder, f"arff/{name}.arff"))
    binary = ["uncertain-binary", "binary-midpoints"]
    results = measured(table, 5, ["uncertain-segments", *binary, "c45-midpoints"])
    finer = measured(table, 5, binary, min_support=Fraction(1, 50))
    results |= {f"{method} 1/50": result for method, result in finer.items()}
    return {
        "rows": len(table),
        **{method: percent(result.accuracy) for method, result in results.items()},
        **{f"{method} nodes": float(result.nodes) for method, result in results.items()},
    }


def widened(table):
    """Each number as an interval around it, `WIDTH` of its column's range wide."""
    schema = table.schema
    reach = [WIDTH * (column.levels[-1] - column.levels[0]) / 2 for column in table.columns]
    rows = [
        [*((x - r, x + r) for x, r in zip(values, reach, strict=True)), label]
        for *values, label in map(table.cells, range(len(table)))
    ]
    attributes = [attribute._replace(kind="uncertain") for attribute in schema.attributes]
    return Table(Schema(attributes, schema.classes, schema.target), rows)


def measured(table, folds, only, **params):
    comparison = compare(table, folds=folds, seed=0, only=only, **params)
    if comparison.left_out:
        raise SystemExit(f"a method gave no result: {comparison.left_out}")
    return comparison.results


def run_all(folder):
    """All the figures."""
    return {
        "costs": {name: costs(folder, name) for name in COST_SETS},
        "cases": {name.split("/")[1]: cases(folder, name) for name in CASE_SETS},
        "intervals": {name: intervals(folder, name) for name in INTERVAL_SETS + WIDENED_SETS},
    }
