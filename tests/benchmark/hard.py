"""Ordinary tables that are hard on an exact method: whole commands, with their peak memory."""

from tests.benchmark.inputs import gaussian, nominal, rule_table, write_rows
from tests.benchmark.measure import REFIMPL, figure, markdown, process, take_turns


def report(options):
    scratch, lines = options.scratch, []
    table, saved = scratch / "hard.csv", scratch / "hard.json"

    def run(what, words, rows=None):
        if rows:
            write_rows(rows, table)
        runs = {"": lambda: process([*REFIMPL, *words], scratch)[:2]}
        lines.append([what, *map(figure, take_turns(runs, rounds=3)[""])])

    for size in (10_000, 20_000):
        rows = gaussian(size, intervals=True)
        words = ["fit", "uncertain", table, "--save", saved]
        run(f"`fit uncertain`, {size:,} rows of intervals", words, rows)
        model = f"{figure(saved.stat().st_size / 2**20)} MB model"
        run(f"`predict` one row with that {model}", ["predict", saved, table], rows[:1])
    words = ["fit", "uncertain", table, "--split", "binary"]
    run("`fit uncertain --split binary`, 10,000 rows", words, gaussian(10_000, intervals=True))
    for size in (1_000, 10_000, 20_000):
        what = f"`fit c45`, {size:,} rows of 20 half-missing nominal columns"
        run(what, ["fit", "c45", table], nominal(size, 20, missing=0.5))
    for columns in (50, 250, 500):
        what = f"`fit case-based`, 200 rows of {columns} columns"
        run(what, ["fit", "case-based", table], gaussian(200, columns))
    words = ["evaluate", "case-based", table]
    what = "`evaluate case-based`, 1,000 rows of 20 half-missing nominal columns"
    run(what, words, nominal(1_000, 20, missing=0.5))
    run("`evaluate case-based --p 32`, 1,000 rows", [*words, "--p", "32"], gaussian(1_000))
    words = ["evaluate", "c45", table]
    run("`evaluate c45`, 30,000 nominal rows by a rule", words, rule_table(4, 5, 5, 4, 5, 5, 3))
    run("`evaluate c45`, 30,000 noisy nominal rows", words, nominal(30_000, 8))
    return markdown(["Command", "Seconds", "Peak MB"], lines)
