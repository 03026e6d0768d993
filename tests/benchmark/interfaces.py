"""Every feature through the API, the command line and `solve`, on a small and a large table."""

import json
from functools import partial

import refimpl
from refimpl.protocol import solve_line
from tests.benchmark.inputs import generated, rows_of, spelled, write_csv
from tests.benchmark.measure import REFIMPL, figure, markdown, process, take_turns, time_calls
from tests.benchmark.scaling import SETUPS

SIZES = (100, 5_000)
QUERIES = 1_000


def request(method, params, table):
    def cell(value):
        return [*map(spelled, value[0][:2])] if isinstance(value, tuple) else spelled(value)

    attributes = [{k: v for k, v in a._asdict().items() if v} for a in table.schema.attributes]
    rows = [list(map(cell, row)) for row in rows_of(table)]
    data = {"attributes": attributes, "classes": table.schema.classes, "rows": rows}
    return json.dumps({"op": "fit", "method": method, "params": params, **data})


def measure(name, size, scratch):
    method, params = SETUPS[name]
    table = generated(size, intervals=method == "uncertain", missing=0.02)
    csv, saved = write_csv(table, scratch / "table.csv"), scratch / "model.json"
    asked = write_csv(table.with_rows(range(min(size, QUERIES))), scratch / "queries.csv")
    model, line = refimpl.fit(method, table, **params), request(method, params, table)
    refimpl.save_model(model, saved)
    assert "tree" in json.loads(solve_line(line))

    rows = rows_of(table)
    xs, ys = [list(map(spelled, row[:-1])) for row in rows], [row[-1] for row in rows]

    def classify():
        return refimpl.Classifier(method, **params).fit(xs, ys).predict(xs[:QUERIES])

    calls = {
        "`read_table`": partial(refimpl.read_table, csv),
        "`fit`": partial(refimpl.fit, method, table, **params),
        "`save_model`": partial(refimpl.save_model, model, saved),
        "`load_model`": partial(refimpl.load_model, saved),
        "`to_svg`": partial(refimpl.to_svg, model),
        "`Classifier`, fit and predict": classify,
        "a `solve` request": partial(solve_line, line),
    }
    flags = [word for key, value in params.items() for word in (f"--{key}", value)]
    commands = {
        "fit": [method, csv, *flags],
        "predict": [saved, asked],
        "explain": [method, csv, *flags],
        "evaluate": [method, csv, *flags],
        "verify --data": [csv, "--method", method, *flags, "--", *REFIMPL, "solve"],
    }
    seconds = time_calls(calls, rounds=3, seconds=1)
    for command, words in commands.items():
        seconds[f"command `{command}`"] = time_command([*command.split(), *words], scratch)
    return seconds


def time_command(words, scratch):
    runs = {"": lambda: process([*REFIMPL, *words], scratch)[:1]}
    return take_turns(runs, rounds=3, seconds=1)[""][0]


def report(options):
    tables = []
    for size in SIZES:
        columns = [measure(name, size, options.scratch) for name in SETUPS]
        rows = [[what, *(figure(1000 * each[what]) for each in columns)] for what in columns[0]]
        tables.append(markdown([f"{size:,} rows, ms", *SETUPS], rows))
    verify = time_command(["verify", "--tier", "all", "--", *REFIMPL, "solve"], options.scratch)
    return "\n\n".join([*tables, f"`verify` checks `solve` on every tier in {figure(verify)} s."])
