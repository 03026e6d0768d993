"""Rows from Python."""

import csv
import io
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest

from refimpl import RefimplError, c45, make_table, read_queries
from tests.input.shapes import CONTENT, CSV, column, content

NAMES = ["id", "city", "income", "age", "bought"]
ROWS = [
    ["a", "São Paulo", 1200.5, (20, 24), "yes"],
    ["b", "北京", Fraction(1, 4), 31, "no"],
    ["c", "Paris, TX", float("nan"), [40, 44.0], "no"],
    ["d", "北京", Decimal(-3), None, "yes"],
]
DICTS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]


GIVEN_AS = {
    "lists": [NAMES, *ROWS],
    "dicts": DICTS,
    "dicts without their missing values": [
        {name: cell for name, cell in row.items() if cell == cell and cell is not None}
        for row in DICTS
    ],
    "columns": dict(zip(NAMES, zip(*ROWS, strict=True), strict=True)),
    "named tuples": list(map(namedtuple("Row", NAMES)._make, ROWS)),
    "csv.DictReader": csv.DictReader(io.StringIO(CSV)),
}


@pytest.mark.parametrize("way", GIVEN_AS)
def test_the_same_table(way):
    assert content(make_table(GIVEN_AS[way])) == CONTENT


def test_names_apart_from_the_rows():
    assert content(make_table(ROWS, names=NAMES)) == CONTENT
    assert make_table([[1, "a"], [2, "b"]], header=False).schema.names == ("c1",)


def test_a_float_is_what_it_prints():
    table = make_table([[0.1, 1.0], [1e23, 0], [1e-6, 1]], names=["x", "y"])
    assert column(table) == [Fraction(1, 10), 10**23, Fraction(1, 10**6)]
    assert table.schema.classes == ("0", "1")


def test_a_fraction_too_long_to_print():
    cells = [Fraction(10**5000, 3)] * 6
    assert column(make_table({"x": cells, "y": ["a"] * 6})) == cells


def test_pieces_stay_exact():
    third = Fraction(10**20, 3 * 10**20 + 1)
    table = make_table([{"x": [(1, 2, third), (0.1, 5, 1 - third)], "y": "a"}])
    assert column(table) == [((1, 2, third), (Fraction(1, 10), 5, 1 - third))]


def test_the_class_stays_last_when_rows_differ_in_their_keys():
    schema = make_table([{"p": 1, "y": "a"}, {"q": 2, "y": "b"}]).schema
    assert (schema.names, schema.target) == (("p", "q"), "y")


@pytest.mark.parametrize(("yes", "no"), [(True, False), (1.0, 2.5), (Decimal("1.0"), 2)])
def test_a_model_knows_the_values_that_it_was_given(yes, no):
    rows = [{"x": yes, "y": "a"}, {"x": no, "y": "b"}] * 2
    model = c45.fit(make_table(rows, nominal="x"))
    assert [model.predict({"x": x}).probabilities["a"] for x in (yes, no)] == [1, 0]
    values = read_queries(rows[:2], model.schema).values
    assert [model.predict_values(query).label for query in values] == ["a", "b"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "there are no rows"),
        ("t.csv", "`read_table` takes a path"),
        ([[1, "a"], [2, "b"], [3, "a"]], "look like values"),
        ([["x", "y"], [1]], "row 1: expected 2 values, found 1"),
        ([["x", "y"], "1a"], "row 1: expected a list, not '1a'"),
        ({"x": [1, 2], "y": ["a"]}, "the columns differ in length"),
        ([{"x": 1, "y": "a"}, {"x": float("inf"), "y": "a"}], "row 1, column 'x': 'inf' is not"),
        ([{"x": (3, 1), "y": "a"}], r"row 0, column 'x': the interval \[3, 1\] has lo > hi"),
        ([{"x": 10**5000, "y": "a"}], "row 0, column 'x': .* the limit of 100 digits"),
    ],
)
def test_refusals(rows, message):
    with pytest.raises(RefimplError, match=message):
        make_table(rows)
