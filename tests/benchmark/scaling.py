"""What ten times the rows cost, and what missing values cost."""

from functools import partial

from refimpl import fit
from tests.benchmark.inputs import generated
from tests.benchmark.measure import allocated, figure, markdown, time_calls, times

SETUPS = {
    "c45": ("c45", {}),
    "cost-sensitive": ("cost-sensitive", {}),
    "case-based": ("case-based", {}),
    "uncertain, segments": ("uncertain", {"split": "segments"}),
    "uncertain, binary": ("uncertain", {"split": "binary"}),
}


def row(name):
    method, params = SETUPS[name]
    make = partial(generated, intervals=method == "uncertain")
    tables = {"small": make(2_000), "large": make(20_000), "gaps": make(2_000, missing=0.2)}
    calls = {size: partial(fit, method, table, **params) for size, table in tables.items()}
    seconds = time_calls(calls)
    memory = allocated(calls["large"]) / allocated(calls["small"])
    longer = [times(seconds[size] / seconds["small"]) for size in ("large", "gaps")]
    return [name, figure(seconds["small"]), longer[0], times(memory), longer[1]]


def report(options):
    header = [
        "Method",
        "2,000 rows, seconds",
        "20,000: time",
        "20,000: memory",
        "20% missing: time",
    ]
    return markdown(header, map(row, SETUPS))
