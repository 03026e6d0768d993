"""A model reads its queries as it read its table, whichever door they come through."""

import json
import re
import warnings
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import refimpl
from refimpl import RefimplError, c45, load_model, read_queries, read_table, save_model
from refimpl.cli.main import main
from refimpl.methods import METHODS
from refimpl.read.queries import read_query
from tests.input.shapes import one_column


@pytest.fixture
def ask(read, saved):
    """How a model that was saved reads these cells, having learnt from those."""

    def ask(training, cells, delimiter=",", **options):
        save_model(c45.fit(read(one_column(training), **options)), "m.json")
        schema = load_model("m.json").schema
        return [x for (x,) in read_queries(saved(one_column(cells, delimiter)), schema).values]

    return ask


def test_markers_are_remembered(ask):
    assert ask([1, -9], ["-9", "-9.0", "gone", 2], missing=[-9, "gone"]) == [None, None, None, 2]
    assert read_queries("t.csv", load_model("m.json"), missing="2").values == [(None,)] * 4
    assert read_query(load_model("m.json"), [-9.0]) == (None,)


def test_the_decimal_mark_is_remembered(ask):
    assert ask(["1.100"], ["4.500", "0,5"], decimal=",") == [4500, 0.5]
    assert ask(["1,5"], ["4.500"]) == ask(["1.5"], ["4,500"]) == [4500]
    assert ask(["1,5"], ["4.5"]) == ask(["1.5"], ["4,5"]) == [4.5]  # which have one meaning
    for training, cells, delimiter in [("1,5", ["4.500", "4.5"], ","), ("1.5", ["4,500"], ";")]:
        with pytest.raises(RefimplError, match="name the decimal mark"):
            ask([training], cells, delimiter)


def test_the_unit_is_remembered(ask):
    assert ask(["5%"], ["50%", "0"]) == [0.5, 0]
    assert ask(["$5"], ["$7", "7"]) == ask(["5"], ["$7", "7"]) == [7, 7]
    for training, cell in [("5", "50%"), ("$5", "€5"), ("$5", "5%"), ("5%", "50")]:
        with pytest.raises(RefimplError, match="training values"):
            ask([training], [cell])
    with pytest.raises(RefimplError, match="training values"):
        load_model("m.json").predict({"x": 50})
    assert load_model("m.json").predict({"x": Fraction(1, 2)}).label == "c"


def test_fractions_are_remembered(ask):
    assert ask(["1/4"], ["1/2"], fractions="x") == [0.5]
    with pytest.raises(RefimplError, match="fractions='x'"):
        ask(["4"], ["1/2"])
    assert read_query(load_model("m.json"), ["1/2"]) == (0.5,)


def test_a_test_table_is_read_so_too(read):
    training = read("x;y\n1,5;a\n-9;b\n", missing="-9")
    test = read("x,y\n1.500,a\n-9,b\n", like=training)
    assert [test.values(0), test.values(1)] == [(1500,), (None,)]


def test_predict_needs_only_the_columns_in_use(run):
    run("fit c45 weather --save m.json")
    Path("q.csv").write_text("windy,outlook,humidity\nTRUE,Rainy,high\n")
    assert run("predict m.json q.csv") == "predicted,P(no),P(yes)\nno,1,0\n"
    query = {"windy": True, "outlook": "Rainy", "humidity": None, "note": 1}
    assert load_model("m.json").predict(query).label == "no"
    Path("q.csv").write_text("windy,outlook,temperature\ntrue,rainy,hot\n")
    assert "there is no column 'humidity'" in run("predict m.json q.csv", code=2)
    with pytest.raises(RefimplError, match="did you mean 'humidity'"):
        load_model("m.json").predict({"outlook": "sunny", "humdity": "high"})


@pytest.mark.parametrize(
    ("method", "extras"),
    [
        ("c45", {"probabilities": {"+ve": "1", "-ve": "0"}}),
        ("cost-sensitive", {"test_cost": "1"}),
        ("case-based --k 2 --min-cases 1", {"neighbours": ["=p", "q"]}),
    ],
)
def test_json_leaves_text_as_it_is(run, method, extras):
    Path("t.csv").write_text("id,x,y\n=p,1,+ve\nq,2,+ve\nr,8,-ve\ns,9,-ve\n")
    run(f"fit {method} t.csv --save m.json")
    records = json.loads(run("predict m.json t.csv --format json"))
    assert (len(records), records[0]) == (4, {"id": "=p", "predicted": "+ve", **extras})
    assert run("predict m.json t.csv").splitlines()[1].startswith("'=p,'+ve,")


def random_row(rng):
    """For each column: how the training file has it, how a query file might, and Python might."""
    sky, flag = rng.choice(["sun", "rain", "fog"]), rng.random() < 0.5
    mass, share = rng.randrange(10, 60) * 100, rng.randrange(1, 99)
    grouped = f"{mass:,}".replace(",", ".")
    label = "yes" if (sky == "sun") + flag + (mass > 3000) + (share > 50) > 1 else "no"
    row = {
        "sky": (sky, rng.choice([sky.upper(), sky, "hail"]), None),
        "flag": (str(flag).lower(), str(flag).upper(), flag),
        "mass": (f"{grouped},0", rng.choice([grouped, str(mass)]), float(mass)),
        "share": (f"{share}%", f"{share} %", Fraction(share, 100)),
    }
    gone = rng.choice([*row, None, None, None])
    return row | ({gone: ("-9", rng.choice(["-9", "", "NA"]), -9)} if gone else {}), label


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", METHODS)
def test_one_row_has_one_prediction(run, method, seed):
    rng = Random(seed)
    training = [random_row(rng) for _ in range(60)]
    lines = [";".join([*(cell[0] for cell in row.values()), label]) for row, label in training]
    Path("t.csv").write_text("\n".join(["sky;flag;mass;share;y", *lines]))
    rows, names = [random_row(rng)[0] for _ in range(8)], rng.sample(list(training[0][0]), 4)
    typed = [{name: row[name][1] for name in names} for row in rows]
    values = [{n: row[n][1] if row[n][2] is None else row[n][2] for n in names} for row in rows]
    Path("q.csv").write_text("\n".join(map(",".join, [names, *(r.values() for r in typed)])))

    def explained(row):
        flags = " ".join(f"--query {name}={cell.replace(' ', '')}" for name, cell in row.items())
        return re.match(r"Query ⇒ (\w+)", run(f"explain {method} t.csv --missing -9 {flags}"))[1]

    run(f"fit {method} t.csv --missing -9 --save m.json")
    labels = [each["predicted"] for each in json.loads(run("predict m.json q.csv --format json"))]
    assert set(labels) == {"yes", "no"}
    assert list(map(explained, typed)) == labels
    with warnings.catch_warnings(action="ignore"):  # of the hail
        for model in refimpl.fit(method, read_table("t.csv", missing=-9)), load_model("m.json"):
            read = read_queries("q.csv", model).values
            assert read_queries(typed, model).values == read_queries(values, model).values == read
            for queries in typed, values:
                assert [read_query(model, query) for query in queries] == read
                assert [model.predict(query).label for query in queries] == labels


def test_a_typo_in_a_query_is_noted(capsys):
    assert main(["explain", "c45", "weather", "--query", "Outlook=suny"]) == 0
    assert capsys.readouterr().err.endswith("as missing: 'suny'; did you mean 'sunny'?\n")


def test_a_query_gives_both_ends_of_a_pair_and_only_where_intervals_are_taken():
    rows = {"x": [1, 2, 8, 9], "y": list("aabb")}
    assert refimpl.fit("uncertain", rows).predict({"x_lo": 8, "x_hi": 9}).label == "b"
    for method, query in [("uncertain", {"x_lo": 8}), ("c45", {"x_lo": 8, "x_hi": 9})]:
        with pytest.raises(RefimplError, match="unknown attribute 'x_lo'"):
            refimpl.fit(method, rows).predict(query)
