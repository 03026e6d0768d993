"""What each column is taken to be, and the refusals where it could be either of two things."""

from fractions import Fraction as F

import pytest

from refimpl import Attribute
from tests.input.shapes import CSV, column, one_column


@pytest.mark.parametrize(
    ("cells", "delimiter", "numbers"),
    [
        (["0.1", "1e-6", "+2", ".5"], ",", [F(1, 10), F(1, 10**6), 2, F(1, 2)]),
        (["1.234", "2.345"], ",", [F("1.234"), F("2.345")]),
        (["1,234", "2.5"], ",", [1234, F("2.5")]),
        (["1,234", "1,234,567"], ",", [1234, 1234567]),
        (["1,234", "2,5"], ";", [F("1.234"), F("2.5")]),
        (["1,234", "0,125"], ";", [F("1.234"), F(1, 8)]),
        (["1.234", "1.234,5"], ";", [1234, F("1234.5")]),
        (["1 234,5", "1\u202f000", "1,5E-3"], ";", [F("1234.5"), 1000, F("0.0015")]),
        (["1'234.5"], ";", [F("1234.5")]),
        (["−3", "１２"], ",", [-3, 12]),
        (["$1,200.50", "-$3", "7"], ",", [F("1200.5"), -3, 7]),
        (["1,5 €", "2 €"], ";", [F("1.5"), 2]),
        (["5%", "12.5 %", "0"], ",", [F(1, 20), F(1, 8), 0]),
        (["1", "NaN", "N/A", "NULL"], ",", [1, None, None, None]),
    ],
)
def test_numbers(read, cells, delimiter, numbers):
    table = read(one_column(cells, delimiter))
    assert (table.schema.attributes[0].kind, column(table)) == ("numeric", numbers)


@pytest.mark.parametrize(("cell", "delimiter"), [("1,234", ","), ("1,234", ";"), ("1.234", ";")])
def test_a_mark_before_three_digits_is_not_guessed(read, refusal, cell, delimiter):
    text = one_column(["950", cell], delimiter)
    assert f"line 3, column 'x': '{cell}' may be" in refusal(text)
    assert column(read(text, decimal=cell[1])) == [950, F("1.234")]
    assert column(read(text, decimal=",."[cell[1] == ","])) == [950, 1234]


def test_another_column_settles_the_mark(read):
    assert column(read("x;z;y\n1.234;0,5;a\n")) == [1234]
    assert column(read("x;z;y\n1.234;0.5;a\n")) == [F("1.234")]
    assert column(read('x,z,y\n"1,234",0.5,a\n')) == [1234]


@pytest.mark.parametrize(
    "cell",
    [
        *("[1, 3]", "[1,3]", "[1; 3]", "1..3", "1 .. 3", "2±1", "2 +/- 1", "2+-1", "1.0..3.0"),
        *("1,0..3,0", "[1,0; 3,0]", "[1,0, 3,0]", "1..3 @ 1", "1..3 @ 100%"),
    ],
)
def test_interval_spellings(read, cell):
    assert column(read(one_column([cell, "5"]))) == [((1, 3, 1),), ((5, 5, 1),)]


def test_a_mark_before_three_digits_is_not_guessed_in_an_interval_either(read, refusal):
    text = "x;y\n1.234..2.345;a\n"
    assert "name the decimal mark" in refusal(text)
    assert column(read(text, decimal=",")) == [((1234, 2345, 1),)]


def test_pieces(read):
    assert column(read(one_column(["[1, 3] @ 1/4 | 5 @ 0.75", "-2..-1 | 7"]))) == [
        ((1, 3, F(1, 4)), (5, 5, F(3, 4))),
        ((-2, -1, F(1, 2)), (7, 7, F(1, 2))),
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "2", "n.a."], "line 4, column 'x': 'n.a.' is not a number"),
        (["1", "1", "l"], "line 4, column 'x': 'l' is not a number"),
        (["<5", "<5", "<5", "6", "7"], "line 2, column 'x': '<5' is not a number"),
        (["1", "inf"], "'inf' is not a number"),
        (["1", "2", "10²"], "'10²' is not a number"),
        (["1..2", "3..4", "5-6"], "'5-6' is not a number"),
        ([f"{n} kg" for n in range(6)], "'0 kg' is a number with a unit"),
        (["1.5", "2,5"], "'2,5' does not have the decimal mark that '1.5' has"),
        (["5%", "7"], "'7' and '5%' differ in their unit"),
        (["$5", "€7"], "differ in their unit"),
        (["120/80", "90/60"], "line 2, column 'x': '120/80' may or may not be a fraction"),
        (["1..2", "3..1"], "line 3, column 'x': the interval [3, 1] has lo > hi"),
        (["1 @ 0.5 | 2 @ 0.25"], "probabilities sum to 0.75"),
        (["1 @ 0.5 | 2"], "a probability for every piece or for none"),
        (["Yes", "yes", "yes"], "line 2, column 'x': 'Yes' is 'yes' on line 3"),
        (["yes", "yes."], "spell them alike"),
        (["a b", "a  b"], "spell them alike"),
    ],
)
def test_a_doubtful_column_is_refused_until_it_is_called_nominal(read, refusal, cells, message):
    assert message in refusal(one_column(cells))
    assert column(read(one_column(cells), nominal="x")) == cells


@pytest.mark.parametrize(
    "cells",
    [
        ["none", "None of these", "null"],
        ["10-19", "20-29"],
        ["red", "green", "0"],
        ["A1", "A2"],
        ["36 months", "60 months"],
        ["(1, 3]", "(3, 5]"],
        ["1st", "2nd"],
    ],
)
def test_names(read, cells):
    assert column(read(one_column(cells))) == cells


def test_values_and_classes_are_in_code_point_order(read):
    schema = read("x,y\né,9\nb,10\nZ,2\n").schema
    assert (schema.attributes[0].values, schema.classes) == (("Z", "b", "é"), ("10", "2", "9"))


def test_whole_numbers_as_classes(read):
    table = read("x,y\n1,1.0\n2,\n3,0.0\n4,1\n")
    assert (table.schema.classes, table.labels) == (("0", "1"), [1, 0, 1])
    assert table.row_numbers == [0, 2, 3]


def test_classes_that_differ_only_in_case(read, refusal):
    text = "x,y\n1,yes\n2,yes\n3,Yes\n"
    assert "line 4, column 'y': 'Yes' is 'yes' on line 2" in refusal(text)
    assert read(text, nominal=["y"]).schema.classes == ("Yes", "yes")


def test_na_among_codes(read, refusal):
    text = one_column(["EU", "NA", "?"])
    assert "line 3, column 'x': 'NA' may be missing, or a value" in refusal(text)
    assert column(read(text, missing="NA")) == ["EU", None, None]
    assert column(read(text, not_missing="NA")) == ["EU", "NA", None]


def test_a_marker_of_the_users_own(read):
    text = one_column(["-999", "-999.0", "-", "NA", "4"])
    assert column(read(text, missing=["-999", "-"])) == [None, None, None, None, 4]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (range(30), "holds 30 different numbers"),
        ([f"name {n}" for n in range(30)], "differs in every row"),
        (["1..2", "3..4"], "holds intervals"),
        (["call back", *[""] * 29], "has no value in 29 of 30 rows"),
    ],
)
def test_the_last_column_must_look_like_a_class(read, refusal, last, message):
    text = "y,z\n" + "".join(f"{'ab'[row % 2]},{cell}\n" for row, cell in enumerate(last))
    assert f"the last column, 'z', {message}; name the class with target=" in refusal(text)
    assert read(text, target="y").schema.classes == ("a", "b")
    assert read(text, target="z").schema.target == "z"


def test_ignore_nominal_and_id(read):
    assert read(CSV, ignore="age, Income").schema.names == ("city",)
    assert read(CSV, ignore="bought", target="city").schema.names == ("income", "age")
    assert read(CSV, ignore="id").ids is None
    assert read(CSV, nominal="id").schema.names[0] == "id"
    assert read("x,y,id\n1,a,r1\n").schema.target == "y"


PAIR = "id,w_lo,n,w_hi,y\nr1,1,7,2.5,a\nr2,?,8,,b\n"


def test_a_pair_of_columns_is_an_interval(read):
    table = read(PAIR)
    assert table.schema.attributes == (Attribute("w", "uncertain"), Attribute("n", "numeric"))
    assert column(table) == [((1, F(5, 2), 1),), None]
    assert read(PAIR, pairs=False).schema.names == ("w_lo", "n", "w_hi")
    assert read(PAIR, ignore="w").schema.names == ("n",)
    assert read(PAIR, ignore="w_hi").schema.names == ("w_lo", "n")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("r3,5,9,1,a", "t.csv, line 4 (id 'r3'), column 'w': the interval [5, 1] has lo > hi"),
        ("r3,5,9,,a", "line 4 (id 'r3'), column 'w': one end of the interval is missing"),
        ("r3,low,9,6,a", "column 'w_lo': 'low' is not a number"),
        ("r3,1..2,9,6,a", "column 'w_lo': '1..2' is not a number"),
    ],
)
def test_bad_pairs(refusal, row, message):
    assert message in refusal(PAIR + row)


def test_half_of_a_pair_is_no_class(refusal):
    assert "'w_hi', is one end of an interval" in refusal("y,w_lo,w_hi\na,1,2\n")
