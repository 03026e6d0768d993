"""The patents' methods have no runnable peer, so each is measured against our own C4.5."""

from functools import partial

from refimpl import c45, case_based, cost_sensitive, read_params, read_table, uncertain
from refimpl.evaluation.case_based import plain_knn
from refimpl.evaluation.uncertain import midpoints
from tests.benchmark.measure import figure, markdown, time_calls, times


def only(table, attributes):
    """The same rows with only these attributes."""
    schema = table.schema.with_attributes(table.schema.attributes[a] for a in attributes)
    columns = [table.columns[a] for a in attributes]
    return table.of_columns(schema, columns, table.labels, table.row_numbers, table.ids)


def versus(what, ours, baseline_name, baseline):
    seconds = time_calls({"ours": ours, "baseline": baseline})
    ratio = seconds["ours"] / seconds["baseline"]
    return [what, figure(seconds["ours"]), baseline_name, figure(seconds["baseline"]), times(ratio)]


def cost_sensitive_rows(data):
    with_costs = [f"costs/{name}" for name in ("bupa", "heart", "hepatitis", "pima", "thyroid")]
    for name in [*with_costs, "arff/credit-g", "arff/segment", "arff/letter"]:
        table = read_table(data / f"{name}.arff")
        params = read_params(data / f"{name}.toml") if name in with_costs else {}
        ours, baseline = partial(cost_sensitive.fit, table, **params), partial(c45.fit, table)
        yield versus(f"cost-sensitive, {name.split('/')[1]}", ours, "C4.5", baseline)


def case_based_rows(data):
    for name in ["vote", "glass", "credit-g", "segment"]:
        table = read_table(data / "arff" / f"{name}.arff")
        subsets = [only(table, r.features) for r in case_based.fit(table).selection.rounds]
        runs = partial(lambda tables: list(map(c45.fit, tables)), subsets)
        ours = partial(case_based.fit, table)
        yield versus(f"case-based, {name}", ours, f"S1's {len(subsets)} C4.5 runs", runs)

    table = read_table(data / "arff" / "segment.arff")
    cases = table.with_rows([row for row in range(len(table)) if row % 10])
    queries = [table.values(row) for row in range(0, len(table), 10)]
    fitted = case_based.fit(cases)

    def clustered():  # a new model each time, so that weighing its clusters is counted
        model = case_based.Model(cases, fitted.settings, fitted.tree, fitted.selection)
        return list(map(model.predict_values, queries))

    def plain():
        return list(map(plain_knn(cases, fitted.settings, fitted.steps).predict_values, queries))

    yield versus(f"case-based, {len(queries)} queries on segment", clustered, "plain KNN", plain)


def uncertain_rows(data):
    for name in ["china_temp", "water_flow"]:
        table = read_table(data / "interval" / f"{name}.csv")
        baseline = partial(c45.fit, midpoints(table))
        for split in ["segments", "binary"]:
            ours = partial(uncertain.fit, table, split=split)
            yield versus(f"uncertain, {split}, {name}", ours, "C4.5 on midpoints", baseline)


def report(options):
    parts = cost_sensitive_rows, case_based_rows, uncertain_rows
    rows = [row for part in parts for row in part(options.data)]
    return markdown(["Method and data", "Seconds", "Baseline", "Seconds", "÷ baseline"], rows)
