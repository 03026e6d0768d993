"""Each limit, on both of its sides."""

import pytest

from refimpl import cost_sensitive, fit, make_table, read_params, uncertain
from refimpl.core.errors import LimitExceeded
from tests.input.shapes import one_column
from tests.tables import table


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("9" * 100, "9" * 101, "100 digits"),
        ("0." + "1" * 99, "0." + "1" * 100, "100 digits"),
        ("1e400", "1e401", "±400"),
        ("1e-400", "1e-99999999999999", "±400"),
        ("0..1e400", "0..1e401", "±400"),
    ],
    ids=range(5),
)
def test_numerals(read, within, past, limit):
    assert len(read(one_column([within]))) == 1
    with pytest.raises(LimitExceeded, match=f"line 2, column 'x': .*{limit}"):
        read(one_column([past]))


def test_a_numeral_in_a_parameter_file(read, saved):
    params = read_params(saved("min_rows = 1e999999999", "p.toml"))
    with pytest.raises(LimitExceeded, match=r"min_rows: .*±400"):
        fit("c45", read(one_column([1])), **params)


def test_classes():
    rows = [[1, f"k{n}"] for n in range(1_001)]
    assert len(make_table(rows[1:], "y", names=["x", "y"]).schema.classes) == 1_000
    with pytest.raises(LimitExceeded, match="'y' has 1,001 classes; the limit is 1,000"):
        make_table(rows, "y", names=["x", "y"])


def test_values(read):
    names = [f"v{n}" for n in range(10_001)]
    assert len(read(one_column(names[1:]))) == 10_000
    with pytest.raises(LimitExceeded, match=r"t\.csv: 'x' has 10,001 values; the limit is 10,000"):
        read(one_column(names))


def test_depth():
    def staircase(rows):  # each split can take off only one row
        table = make_table([[x, "ab"[x % 2]] for x in range(rows)], names=["x", "y"])
        return cost_sensitive.fit(table, min_support=None)

    assert sum(node.split is not None for node in staircase(201).tree.walk()) == 200
    with pytest.raises(LimitExceeded, match="depth limit of 200"):
        staircase(202)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("case-based", {"select_features": False, "min_cases": 1}),
        ("uncertain", {"min_support": None, "purity": None}),
        ("c45", {"min_rows": 1, "prune": False}),
    ],
)
def test_depth_in_the_other_methods(method, params, monkeypatch):
    def staircase(steps):  # each attribute takes off one row
        rows = [[*["pq"[a == row] for a in range(steps)], "a"] for row in range(steps)]
        return fit(method, table("n" * steps, rows + [[*"p" * steps, "b"]] * 9), **params)

    monkeypatch.setattr("refimpl.core.limits.MAX_DEPTH", 4)
    assert sum(node.split is not None for node in staircase(4).tree.walk()) == 4
    with pytest.raises(LimitExceeded, match="depth limit of 4"):
        staircase(5)


def test_nodes():
    rows = [[*[(row, row + 10)] * 8, "ab"[row % 2]] for row in range(10)]
    table = make_table(rows, header=False)
    with pytest.raises(LimitExceeded, match="limit of 200,000 nodes"):
        uncertain.fit(table, merge=None, min_support=None, purity=None)
