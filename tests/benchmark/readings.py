"""What a reading costs: a replaced step runs as it is written, and so do those that call it."""

from functools import partial

from refimpl import fit, read_table
from refimpl.core.steps import PLAIN
from refimpl.exact import log2
from tests.benchmark.measure import figure, markdown, time_calls


def objective(g, test_cost, cost_ratio):
    return g / (1 + test_cost + cost_ratio)


def entropy(counts):
    return -sum(c / sum(counts) * log2(c / sum(counts)) for c in counts if c)


READINGS = [
    ("cost-sensitive", "the defaults", None),
    ("cost-sensitive", "your own `objective`", objective),
    ("cost-sensitive", "your own `entropy`", entropy),
    ("cost-sensitive", "the plain steps, with no stand-in", PLAIN),
    ("c45", "the defaults", None),
    ("c45", "`id3`", "id3"),
    ("c45", "the plain steps, with no stand-in", PLAIN),
]
SETS = ["iris", "diabetes", "credit-g"]


def report(options):
    tables = {name: read_table(options.data / "arff" / f"{name}.arff") for name in SETS}
    rows = []
    for method, words, reading in READINGS:
        calls = {name: partial(fit, method, t, reading=reading) for name, t in tables.items()}
        seconds = time_calls(calls, rounds=3, seconds=2)
        rows.append([f"`{method}`, {words}", *map(figure, seconds.values())])
    return markdown(["Fit, seconds", *SETS], rows)
