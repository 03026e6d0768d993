"""The three experiments of docs/results.md. Each gives figures by data set, then by method."""

from fractions import Fraction
from statistics import mean

from refimpl import compare, evaluate, read_params
from refimpl.evaluation.folds import stratified_folds
from refimpl.evaluation.uncertain import midpoints
from tests.results import sets
from tests.results.noise import FOLDS

ERROR_COSTS = (10, 50, 100, 500, 1_000, 5_000, 10_000)
PLAIN_METHODS = ("c45", "cost-sensitive", "case-based", "uncertain-segments", "knn", "majority")
BLIND_TO_E = ("cost-sensitive", "eg2", "gain", "c45", "majority")
"""With every mistake at one price, these grow the same tree whatever that price is."""


def percent(part):
    return round(float(100 * part), 3)


def measured(table, only, **options):
    comparison = compare(table, only=only, **options)
    if comparison.left_out:
        raise SystemExit(f"a method gave no result: {comparison.left_out}")
    return comparison.results


def figures(result):
    """Accuracy in all and by fold, the mean of the classes' recalls, and any sizes."""
    sizes = {name: getattr(result, name) for name in ("nodes", "distances")}
    return {
        "accuracy": percent(result.accuracy),
        "recall": percent(mean(part for part in result.recall.values() if part is not None)),
        **{name: round(float(size), 1) for name, size in sizes.items() if size is not None},
        "folds": list(map(percent, result.fold_accuracies)),
    }


def described(table, results):
    shape = {"rows": len(table), "classes": len(set(table.labels))}
    return shape | {method: figures(result) for method, result in results.items()}


def plain(folder, name):
    """Every method with its defaults, on a table with no costs and no intervals."""
    table = sets.read(folder, f"{name}.arff")
    return described(table, measured(table, PLAIN_METHODS, folds=FOLDS))


def intervals(folder, name):
    """The uncertain tree, with and without the intervals."""
    table = sets.with_intervals(folder, name)
    only = ["uncertain-segments", "uncertain-binary", "binary-midpoints", "c45-midpoints"]
    results = measured(table, only, folds=FOLDS)
    results["segments-midpoints"] = evaluate("uncertain", midpoints(table), folds=FOLDS)
    return described(table, results)


def costs(folder, name):
    """For each error cost: the `tests`, the `error` and the `total`, and its mean by fold.

    Tests are a percentage of all the tests' price, and totals of Turney's standard cost.
    """
    table = sets.read(folder, f"costs/{name}.arff")
    tests = read_params(folder / f"costs/{name}.toml")
    all_tests = sum(Fraction(test["cost"]) for test in tests["tests"].values())
    outside = 1 - Fraction(max(table.counts), len(table))
    folds = [priced_fold(table, fold, tests) for fold in range(FOLDS)]

    def total(result, cost):
        return (result.test_cost + cost * (1 - result.accuracy)) / (all_tests + cost * outside)

    def by_cost(runs, figure):
        """The mean over all the rows, for each error cost."""
        return [
            percent(sum(figure(run[cost], cost) * run[cost].rows for run in runs) / len(table))
            for cost in ERROR_COSTS
        ]

    found = {}
    for method in folds[0]:
        runs = [fold[method] for fold in folds]
        found[method] = {
            "tests": by_cost(runs, lambda result, _: result.test_cost / all_tests),
            "error": by_cost(runs, lambda result, _: 1 - result.accuracy),
            "total": by_cost(runs, total),
            "folds": [percent(mean(map(total, run.values(), run))) for run in runs],
            "fold tests": [
                percent(mean(r.test_cost for r in run.values()) / all_tests) for run in runs
            ],
            "fold errors": [percent(mean(1 - r.accuracy for r in run.values())) for run in runs],
        }
    return found


def priced_fold(table, fold, tests):
    """One fold's results, by method and then by error cost."""
    fold_of, classes = stratified_folds(table.labels, FOLDS, seed=0), table.schema.classes
    rest = table.with_rows([row for row, each in enumerate(fold_of) if each != fold])
    held = table.with_rows([row for row, each in enumerate(fold_of) if each == fold])
    blind = measured(rest, BLIND_TO_E, test=held, **tests)
    found = {method: dict.fromkeys(ERROR_COSTS, result) for method, result in blind.items()}
    for cost in ERROR_COSTS:
        pairs = [(a, b) for a in classes for b in classes if a != b]
        mistakes = [{"actual": a, "predicted": b, "cost": cost} for a, b in pairs]
        params = tests | {"misclassification": mistakes, "post_prune": True}
        for method, result in measured(
            rest, ["cost-sensitive", "gain"], test=held, **params
        ).items():
            found.setdefault(f"{method} post_prune", {})[cost] = result
    return found


def run_all(folder):
    """All the figures."""
    names = [name for group in sets.PLAIN_SETS.values() for name in group]
    return {
        "plain": {name.split("/")[1]: plain(folder, name) for name in names},
        "costs": {name: costs(folder, name) for name in sets.COST_SETS},
        "intervals": {n: intervals(folder, n) for n in sets.INTERVAL_SETS + sets.WIDENED_SETS},
    }
