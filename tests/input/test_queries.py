"""Files that are read against a model's attributes: queries, test tables; and parameter files."""

from decimal import Decimal
from fractions import Fraction

import pytest

from refimpl import Attribute, RefimplError, Schema, read_params, read_queries, read_table
from tests.input.shapes import CSV, column

SCHEMA = Schema(
    [
        Attribute("windy", "nominal", ("false", "true")),
        Attribute("zone", "nominal", ("1", "2", "NA")),
        Attribute("heat", "numeric"),
    ],
    ["no", "yes"],
    "play",
)
VALUES = [(1, 0, Fraction(5, 2)), (0, 2, None)]


@pytest.mark.parametrize(
    "text",
    [
        "windy,zone,heat\ntrue,1,2.5\nfalse,NA,NA\n",
        "heat,notes,play,zone,windy\n2.5,x,,1,true\n,1,yes,NA,false\n",
        "Windy;ZONE;Heat\nTRUE;1;2,5\nFALSE;NA;\n",
        ",windy,zone,heat\n0,True,1.0,2.5\n1,False,NA,\n",
        "@relation q\n@attribute heat real\n@attribute zone {NA,1}\n@attribute windy string\n"
        "@data\n2.5,1,true\n?,NA,false\n",
    ],
    ids=["plain", "other columns", "Excel", "pandas", "ARFF"],
)
def test_columns_are_matched_by_name(saved, text):
    assert read_queries(saved(text), SCHEMA) == (VALUES, None)


@pytest.mark.parametrize("text", ["true,1,2.5\nfalse,NA,?", "true,1,2.5,no\nfalse,NA,?,?"])
def test_without_a_header_they_are_in_order(saved, text):
    assert read_queries(saved(text), SCHEMA, header=False).values == VALUES
    with pytest.raises(RefimplError, match="header=False"):
        read_queries(saved(text), SCHEMA)


def test_without_a_header_a_first_column_of_names_is_not_taken_for_an_attribute(saved):
    with pytest.raises(RefimplError, match="must be windy, zone, heat, in that order"):
        read_queries(saved("q1,true,1,2.5\n"), SCHEMA, header=False)


def test_a_headerless_file_with_its_class_first_is_its_own_query_file(saved):
    table = read_table(saved("a,1,2\nb,3,4\n"), target="c1", header=False)
    assert read_queries("t.csv", table.schema, header=False).values == [(1, 2), (3, 4)]


def test_every_row_is_kept_and_an_unseen_value_is_missing(saved):
    queries = read_queries(saved("id,windy,zone,heat\nq1,,,\nq2,gusty,3,?\n"), SCHEMA)
    assert queries == ([(None, None, None)] * 2, ["q1", "q2"])


@pytest.mark.parametrize("text", ["w\n[1, 3]\n", "w_hi,w_lo\n3,1\n", "w\n1..3 @ 1 | 5 @ 0\n"])
def test_one_uncertain_column(saved, text):
    schema = Schema([Attribute("w", "uncertain")], ["a"])
    assert read_queries(saved(text), schema).values == [(((1, 3, 1),),)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("windy,zone\ntrue,1\n", "t.csv: there is no column 'heat'; add it, with ?"),
        ("windy,zone,haet\ntrue,1,2\n", "there is no column 'heat'; did you mean 'haet'"),
        ("windy,zone,heat\ntrue,1,hot\n", "t.csv, line 2, column 'heat': 'hot' is not a number"),
        ("windy,zone,heat\ntrue,1,1..2\n", "t.csv, line 2, column 'heat': '1..2' is not a number"),
        ('windy,zone,heat\ntrue,1,"1,234"\n', "'1,234' may be 1234 or 1.234"),
    ],
)
def test_refusals(saved, text, message):
    with pytest.raises(RefimplError) as caught:
        read_queries(saved(text), SCHEMA)
    assert message in str(caught.value)


def test_a_test_table_is_read_like_the_training_table(read):
    training = read(CSV)
    test = read("bought,age,income,city\nYES,3,4,北京\nmaybe,5,6,Oslo\n?,7,8,北京\n", like=training)
    assert test.schema.attributes == training.schema.attributes
    assert test.schema.classes == ("no", "yes", "maybe")
    assert (column(test), column(test, -1)) == (["北京", None], ["yes", "maybe"])


def test_a_test_table_needs_the_training_classes(read, refusal):
    training = read(CSV)
    assert "needs the class" in refusal("city,income,age\n北京,1,2\n", like=training)
    assert "'1' is no training class, nor is any other" in refusal(
        "city,income,age,bought\n北京,1,2,1\n", like=training
    )


def test_parameters_are_exact(saved):
    text = '\ufeffmin-support = "5%"\r\ncorrection = 0.100000000000000000001\r\n'
    assert read_params(saved(text + "[tests]\r\nx = { cost = 1_000.5 }\r\n", "p.toml")) == {
        "min_support": "5%",
        "correction": Decimal("0.100000000000000000001"),
        "tests": {"x": {"cost": Decimal("1000.5")}},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nprune = True", r"p.toml: this is not valid TOML: .*line 2, column 9"),
        ("prune = True", "as in 0.5, true, "),
        ("split = binary", '"word"'),
        ("min_support = 5%", '"5%"'),
        ("split = “binary”", '"word"'),
        ("correction = 0,5", "as in 0.5"),
        ("k: 3", "write name = value"),
        ("[tests]\n体温 = { cost = 1 }", "quote a name"),
        ("min-rows = 1\nmin_rows = 2", "given twice"),
        ('reading = "mine.py"', "a reading is code, so give it with reading="),
        ("k = [", "not valid TOML"),
        ("k = " + "9" * 5000, "a number is too long"),
        ("\n", "the file is empty"),
        ("k = 3".encode("utf-16"), "save the file as UTF-8"),
    ],
    ids=range(14),
)
def test_bad_parameter_files(saved, text, message):
    with pytest.raises(RefimplError, match=message):
        read_params(saved(text, "p.toml"))
