"""No row is lost, no cell is read in the wrong one of two ways, and row names are no attribute."""

from fractions import Fraction

import pytest

from refimpl import RefimplError, RefimplWarning, c45, make_table, read_queries
from tests.input.shapes import column, one_column

quiet = pytest.mark.filterwarnings("ignore::refimpl.RefimplWarning")
WIDE = make_table({**{name: [3, 1] for name in "pqrst"}, "y": ["a", "b"]}).schema
NARROW = make_table({"p": [3, 1], "y": ["a", "b"]}).schema


@quiet
@pytest.mark.parametrize(
    ("schema", "text", "first"),
    [
        (WIDE, "p,q,r,s,t\n7,7,7,7,7\n,,,,\n6,,,,\n5,,,,\n", [7, None, 6, 5]),
        (WIDE, "p,q,r,s,t\n7,,,,\n6,,,,\n\n5,,,,\n,,,,\n\n", [7, 6, 5, None]),
        (WIDE, "Spring\n\np\tq\tr\ts\tt\n\t\t\t\t\n7\t7\t\t\t\n\nBy us\n", [None, 7]),
        (NARROW, 'p\n7\n\n""\n6\n\n', [7, None, None, 6]),
        (NARROW, "p\r\r\n7\r\r\n6\r\r\n", [7, 6]),
        (NARROW, "p\n7,5\n6\n", [7.5, 6]),
        (NARROW, "p\n", []),
    ],
)
def test_each_query_row_is_kept(saved, schema, text, first):
    assert [row[0] for row in read_queries(saved(text), schema).values] == first


def test_each_query_row_is_kept_with_no_header(saved):
    rows = read_queries(saved(",,,,\n7,,,,\n6,6,,,\n"), WIDE, header=False).values
    assert [row[0] for row in rows] == [None, 7, 6]


@quiet
def test_a_training_line_that_could_be_a_row_is_a_row_or_a_refusal(read, refusal):
    top = "y,p,q,r,s\na,1,2,3,4\nb,4,3,2,1\n"
    assert len(read(top + "\na,,,,\nb,,,,\n", target="y")) == 4
    assert len(read(top + "\nFrom a survey\n")) == 2
    assert "line 5: 1 cell, but line 1 has 5" in refusal(top + "\na\n")
    assert "line 5: 1 cell, but line 1 has 5" in refusal(top + "\nb;1;2;3;4\n")
    assert "may be a note or a class" in refusal(top + "\nFrom a survey,,,,\n", target="y")
    assert "may be a note or a class" in refusal(top + "Total,5,5,5,5\n", target="y")
    assert "line 2: 5 cells, but line 1 has 2" in refusal("1,2\n1,2,3,4,a\n" * 2, header=False)


def test_quotes_around_a_line_break(read, refusal):
    assert 'line 3: a quote (") opens' in refusal('x\ty\nok\ta\n"wide\tb\nok\ta\n3"\tb\n')
    assert 'line 2: a quote (") opens' in refusal('x, n, y\n"p, 1, a\nq", 2, b\n')
    assert column(read('n,x,y\n1,"p, q, and\nr, s",a\n2,t,b\n'), 1) == ["p, q, and\nr, s", "t"]


def test_rs_row_names(read, refusal):
    table = read('"x"\t"y"\n"Fiat"\t5\t"a"\n"Volvo"\t6\t"b"\n')
    assert (table.ids, column(table)) == (["Fiat", "Volvo"], [5, 6])
    assert column(read("x\ty\n1\t5\ta\n2\t6\tb\n")) == [5, 6]
    assert "needs quotes" in refusal("x,y\n1,5,a\n2,5,b\n")  # these are decimal commas


def test_a_slash(read, refusal):
    text = one_column(["110/70", "7"])
    assert "fractions='x' if it is one, or nominal='x' if it is a name" in refusal(text)
    assert column(read(text, fractions="x")) == [Fraction(11, 7), 7]
    assert "line 2, column 'x': '1/0' divides by 0" in refusal(one_column(["1/0"]), fractions="x")
    with pytest.raises(RefimplError, match="fractions='x'"):
        make_table({"x": ["1999/00"], "y": ["a"]})


@pytest.mark.parametrize("dash", ["-", "--", "—"])
def test_a_dash(read, refusal, run, dash):
    text = one_column(["red", dash])
    assert f"missing='{dash}' if it is missing, or not_missing='{dash}' if" in refusal(text)
    assert column(read(text, missing=dash)) == ["red", None]
    assert column(read(text, not_missing=dash)) == ["red", dash]
    advice = run("fit c45 t.csv", code=2).split("give ")[1].split(" if ")[0]
    assert run("fit c45 t.csv " + advice.replace("'", "")).startswith("→ c")


def test_a_dash_beside_a_plus_is_a_sign(read):
    assert column(read(one_column(["-", "++"]))) == ["-", "++"]


def test_a_bound_among_numbers(read, refusal):
    assert "'<3' is not a number, but" in refusal(one_column(["<3"] * 9 + [">90", "7", "≥ 99"]))
    bands = ["<=30", "<=30", "31..40", ">40"]
    assert column(read(one_column(bands))) == bands


def test_a_relative_error_is_no_radius(refusal):
    assert "'50±10%' mixes units" in refusal(one_column(["50±10%"]))


def test_a_tilde_is_an_interval(read):
    assert column(read(one_column(["1~3", "１～３", "1 〜 3"]))) == [((1, 3, 1),)] * 3


def test_codes_stay_as_typed(read):
    codes = ["8", "8.0", "8.00", "08"]
    table = read(one_column(codes), nominal="x")
    assert column(table) == codes
    assert read_queries("t.csv", table.schema).values == list(map(table.values, range(4)))


def test_a_word_does_not_make_classes_of_a_measurement(refusal):
    text = "x,cost\n1,unknown\n1,unknown\n" + "".join(f"1,{n}.5\n" for n in range(30))
    assert "'cost', holds 30 different numbers" in refusal(text)


@pytest.mark.parametrize(
    "name",
    ["case_id", "PassengerId", "Sample ID", "index", "No.", "Sl. No", "编号", "序号", "患者ID"],
)
def test_row_names(read, name):
    with pytest.warns(RefimplWarning, match="names the rows"):
        table = read(f"{name},x,y\n7,1,a\n3,2,b\n")
    assert (table.schema.names, table.ids) == (("x",), ["7", "3"])
    assert read_queries("t.csv", table.schema).ids == ["7", "3"]
    assert c45.fit(table).predict({name: 5}).label == "a"
    for cells in (("7", "7"), ("0.7", "0.3")):  # a group's id, and a measurement
        assert read("{},x,y\n{},1,a\n{},2,b\n".format(name, *cells)).schema.names == (name, "x")


@pytest.mark.parametrize("name", ["acid", "LIPID", "NO", "heat_index", "day"])
def test_another_column_that_counts_the_rows_stays(read, name):
    with pytest.warns(RefimplWarning, match=f"'{name}' only counts the rows"):
        table = read(f"{name},y\n" + "".join(f"{n},a\n" for n in range(1, 7)))
    assert table.schema.names == (name,)


def test_arff_means_what_it_declares(read, refusal, run):
    top = "@relation r\n@attribute id numeric\n@attribute w_lo real\n@attribute w_hi real\n"
    top += "@attribute y {-,NA}\n@data\n"
    table = read(top + "9,1,2,-\nNaN,3,4,NA\n")
    assert (table.schema.names, column(table)) == (("id", "w"), [9, None])
    assert "give --no-pairs" in run("fit c45 t.csv", code=2)
    for cell in ("1/2", "'5%'", "1..2", "NA"):
        assert "is not a number" in refusal(f"{top}{cell},1,2,-\n")
