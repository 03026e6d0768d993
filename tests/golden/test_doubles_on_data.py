"""The doubles recipe gives refimpl's trees and predictions on samples of the public data sets."""

from random import Random

import pytest

from refimpl import read_params, read_table
from refimpl.conformance.compare import first_difference
from refimpl.protocol import solve
from refimpl.protocol.asking import write_request
from tests.golden.doubles.answers import solve as in_doubles

ROWS, QUERIES = 60, 20
"""The implementation in doubles tries each cut from scratch, so it is given few rows."""
UCI = [
    *["contact-lenses", "credit-g", "diabetes", "glass", "hypothyroid", "iris", "labor", "letter"],
    *["mushroom", "segment", "soybean", "vote", "weather.numeric", "wine"],
]
COSTS = ["bupa", "heart", "hepatitis", "pima", "thyroid"]
INTERVALS = ["cars", "car_models", "china_temp", "water_flow"]
RUNS = {
    "c45": ("c45", {}),
    "case-based": ("case-based", {}),
    "cost-sensitive": ("cost-sensitive", {}),
    "segments": ("uncertain", {}),
    "binary": ("uncertain", {"split": "binary"}),
}


def sample_request(table, method, params):
    numbers = Random(0).sample(range(len(table)), min(len(table), ROWS + QUERIES))
    request = write_request(method, table.with_rows(numbers), params)
    rows = request["rows"]
    return request | {"rows": rows[:ROWS], "queries": [row[:-1] for row in rows[-QUERIES:]]}


def assert_agreement(table, method, params):
    request = sample_request(table, method, params)
    exact = solve(request)
    assert "tree" in exact
    assert first_difference(exact, in_doubles(request)) is None


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("name", UCI)
def test_uci(public_data, name, run):
    target = "class" if name == "wine" else None
    assert_agreement(read_table(public_data / "arff" / f"{name}.arff", target=target), *RUNS[run])


@pytest.mark.parametrize("name", COSTS)
def test_costs(public_data, name):
    table = read_table(public_data / "costs" / f"{name}.arff")
    params = read_params(public_data / "costs" / f"{name}.toml")
    assert_agreement(table, "cost-sensitive", params)


@pytest.mark.parametrize("run", ["segments", "binary"])
@pytest.mark.parametrize("name", INTERVALS)
def test_intervals(public_data, name, run):
    assert_agreement(read_table(public_data / "interval" / f"{name}.csv"), *RUNS[run])
