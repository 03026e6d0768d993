"""NumPy, pandas and polars: names and types are kept."""

import datetime
from collections import namedtuple
from fractions import Fraction

import pytest

import refimpl
from refimpl import RefimplError, RefimplWarning, c45, make_table, read_queries
from tests.input.shapes import CONTENT, column, content
from tests.input.test_records import DICTS

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

Y = ["a", "b"]
NARROW = np.array([0.3, np.nan], dtype="float32")


def test_the_same_table():
    frame = pd.DataFrame(DICTS)
    for given in (frame, frame.itertuples(index=False), [row for _, row in frame.iterrows()]):
        assert content(make_table(given)) == CONTENT
    columns = {"city": [row["city"] for row in DICTS], "income": [1200.5, 0.25, None, -3.0]}
    columns |= {"age": [[20, 24], [31, 31], [40, 44], None], "bought": frame.bought.tolist()}
    assert content(make_table(pl.DataFrame({"id": list("abcd"), **columns}))) == CONTENT


@pytest.mark.parametrize(
    "rows",
    [
        {"x": NARROW, "y": Y},
        {"x": list(NARROW), "y": Y},
        pd.DataFrame({"x": NARROW, "y": Y}),
        pd.DataFrame({"x": pd.array([0.3, None], dtype="Float32"), "y": Y}),
        pl.DataFrame({"x": pl.Series([0.3, None], dtype=pl.Float32), "y": Y}),
        [["x", "y"], *np.array([[0.3, 1], [np.nan, 2]], dtype="float32")],
        np.array([(0.3, "a"), (np.nan, "b")], dtype=[("x", "f4"), ("y", "U1")]),
    ],
    ids=["array", "scalars", "pandas", "nullable", "polars", "rows", "structured"],
)
def test_a_float32_is_what_it_prints(rows):
    assert column(make_table(rows)) == [Fraction(3, 10), None]


def test_a_float32_in_a_query():
    model = c45.fit({"x": [0.3, 0.3, 0.4, 0.4], "y": list("aabb")})  # 0.30000001 would be b
    frame = pd.DataFrame({"x": NARROW[:1]})
    queries = [NARROW[:1], {"x": NARROW[0]}, frame.iloc[0], frame.to_records(index=False)[0]]
    assert [model.predict(query).label for query in queries] == ["a"] * 4
    assert read_queries(frame, model).values == [(Fraction(3, 10),)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (pd.Categorical([10, 2]), ("10", "2")),
        (pd.cut([1, 5], [0, 2, 9]), ("(0, 2]", "(2, 9]")),
        (pl.Series(["10", "2"], dtype=pl.Categorical), ("10", "2")),
        (np.array([False, True]), ("False", "True")),
    ],
)
def test_categories_are_names(cells, values):
    model = c45.fit({"x": cells, "y": Y}, min_rows=1, prune=False)
    assert model.schema.attributes[0] == ("x", "nominal", values)
    assert [model.predict([cell]).label for cell in cells] == Y


@pytest.mark.parametrize(
    "cells",
    [
        pd.arrays.IntervalArray.from_tuples([(0.3, 2), (3, 4)]),
        np.array([[0.3, 2], [3, 4]], dtype="float32"),
        pl.Series([[0.3, 2.0], [3.0, 4.0]], dtype=pl.Array(pl.Float32, 2)),
    ],
)
def test_intervals(cells):
    expected = [((Fraction(3, 10), 2, 1),), ((3, 4, 1),)]
    table = make_table({"x": cells, "y": Y})
    assert column(table) == expected
    assert read_queries({"x": cells}, table.schema).values == [(each,) for each in expected]


@pytest.mark.parametrize("third", [1 / 3, np.float32(1 / 3)])
def test_probabilities_that_are_floats(third):
    pieces = [(x, x + 1, third) for x in range(3)]
    assert [p for *_, p in column(make_table({"x": [pieces], "y": ["a"]}))[0]] == [
        Fraction(1, 3)
    ] * 3
    schema = refimpl.Schema([refimpl.Attribute("x", "uncertain")], ["a"])
    assert column(refimpl.Table(schema, [[pieces, "a"]])) == column(
        make_table({"x": [pieces], "y": ["a"]})
    )
    with pytest.raises(RefimplError, match=r"sum to 0\.999, not to 1"):
        make_table({"x": [[(x, x, 0.333) for x in range(3)]], "y": ["a"]})


@pytest.mark.parametrize(
    "cells",
    [
        pd.Series(pd.to_datetime(["2024-01-02", None])),
        np.array(["2024-01-02", "NaT"], dtype="datetime64[ns]"),
        np.array([1, 2], dtype="timedelta64[ns]"),
        pl.Series([datetime.date(2024, 1, 2), None]),
        [b"p", b"q"],
    ],
)
def test_dates_and_bytes_are_refused_unless_they_are_left_out(cells):
    rows = {"when": cells, "x": [1, 2], "y": Y}
    with pytest.raises(RefimplError, match=r"'when' holds .* ignore='when'"):
        make_table(rows)
    with pytest.raises(RefimplError, match="is not a number"):
        read_queries({"x": cells}, make_table(rows, ignore="when").schema)
    schema = make_table(rows, ignore="when").schema
    assert read_queries(rows, schema).values == [(1,), (2,)]


def test_a_frame_with_no_rows_has_no_queries():
    frame = pd.DataFrame({"x": [1, 2], "y": Y})
    assert read_queries(frame[:0], c45.fit(frame)).values == []


def test_anything_with_names_is_read_by_name():
    frame = pd.DataFrame({"p": [1, 2, 8, 9], "q": [9, 8, 2, 1], "y": list("aabb")})
    model, turned = c45.fit(frame), frame[["q", "p"]]
    for rows in (
        [row for _, row in turned.iterrows()],
        turned.itertuples(),
        turned.to_records(index=False),
        map(namedtuple("Row", "Q P")._make, turned.to_numpy()),
        map(pd.Series, frame[["p", "q"]].to_numpy()),  # which have no names
    ):
        assert [model.predict(row).label for row in rows] == list("aabb")


def test_what_the_command_would_note_is_a_warning():
    with pytest.warns(RefimplWarning, match=r"dropped 1 row with no class \(row 2\)") as caught:
        model = c45.fit(pd.DataFrame({"x": list("pqp"), "y": ["yes", "no", "NA"]}))
    assert caught[0].filename == __file__
    with pytest.warns(RefimplWarning, match="unseen values of 'x' as missing: 'r'"):
        model.predict({"x": "r"})


def test_numpys_scalars_are_parameters():
    given = {"min_rows": np.int64(3), "confidence": np.float32(0.3), "prune": np.False_}
    settings = c45.fit(refimpl.read_table("weather"), **given).settings
    assert (settings.min_rows, settings.confidence, settings.prune) == (3, Fraction(3, 10), False)


WRONG = [
    *(None, 3, 2.5, "text", b"bytes", object(), {1}, [], {}, [1, 2], [[]], {"x": 1}, c45, print),
    *(np.array(1), np.zeros(4), np.zeros((2, 2, 2, 2)), pd.Series([1]), pd.DataFrame(), pd.NaT),
    *(pd.DataFrame({"x": [1]}), pl.DataFrame({"x": [1]}), pl.LazyFrame({"x": [1]}), pl.Series([1])),
]


@pytest.mark.filterwarnings("ignore::refimpl.RefimplWarning")
def test_no_wrong_type_gets_past_as_another_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = {"x": [1, 2], "n": ["p", "q"], "y": Y}
    model = c45.fit(rows)
    options = ["target", "names", "ignore", "nominal", "like", "missing", "fractions", "decimal"]
    doors = [
        *(c45.fit, model.predict, refimpl.read_table, refimpl.read_params, refimpl.load_model),
        *(lambda w, name=name: make_table(rows, **{name: w}) for name in options),
        *(lambda w, name=name: model.predict({name: w}) for name in rows),
        *(lambda w, name=name: make_table(rows | {name: [w, w]}) for name in rows),
        lambda w: refimpl.read_table("weather", header=w),
        lambda w: refimpl.read_table("weather", delimiter=w),
        lambda w: read_queries(w, model),
        lambda w: read_queries(rows, w),
        lambda w: refimpl.save_model(w, "m.json"),
        lambda w: refimpl.save_model(model, w),
        lambda w: refimpl.explain_query(model, w),
        lambda w: refimpl.Classifier("c45").fit(w, Y),
        lambda w: refimpl.Classifier("c45").fit([[1], [2]], w),
        lambda w: refimpl.Table(model.schema, w),
        lambda w: refimpl.Table(w, [[1, "p", "a"]]),
    ]
    for door in doors:
        refused = 0
        for wrong in WRONG:
            try:
                door(wrong)
            except RefimplError:
                refused += 1
        assert refused or door(None)
