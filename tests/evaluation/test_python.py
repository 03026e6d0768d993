"""Evaluations from Python: frames, wrong types, tables for people, and readings."""

import json
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

from refimpl import RefimplError, compare, evaluate, make_table, read_table
from refimpl.evaluation import comparison
from refimpl.evaluation.folds import stratified_folds
from refimpl.toys import FOLDER
from tests.evaluation.test_evaluate import COSTS, TEST, TRAINING
from tests.tables import table

WEATHER = read_table("weather")


def test_each_fold_is_a_test_of_the_others():
    fold_of = stratified_folds(WEATHER.labels, 3, 1)
    parts = [
        [WEATHER.with_rows([r for r, f in enumerate(fold_of) if (f == k) is held]) for held in BOTH]
        for k in range(3)
    ]
    expected = [evaluate("c45", rest, test=held).accuracy for held, rest in parts]
    assert evaluate("c45", WEATHER, folds=3, seed=1).fold_accuracies == expected
    assert len(set(expected)) > 1


BOTH = True, False


def test_recall_and_precision():
    found = evaluate("cost-sensitive", TRAINING, test=TEST, **COSTS)  # confusion: 1 1, 2 1
    assert found.recall == {"a": Fraction(1, 2), "b": Fraction(1, 3)}
    assert found.precision == {"a": Fraction(1, 3), "b": Fraction(1, 2)}
    assert str(found).endswith("a       50.0%      33.3%\nb       33.3%      50.0%")
    odd = evaluate("c45", TRAINING, test=table("nn", ["pua", "puc"]))
    assert (odd.recall["b"], odd.recall["c"], odd.precision["c"]) == (None, 0, None)


def test_the_command_prints_what_python_does(run):
    found = evaluate("c45", WEATHER, folds=2)
    assert run("evaluate c45 weather --folds 2") == f"{found}\n"
    assert run("compare weather --folds 2") == f"{compare(WEATHER, folds=2)!r}\n"
    printed = json.loads(run("evaluate c45 weather --folds 2 --format json"))
    assert printed["fold_accuracies"] == list(map(float, found.fold_accuracies))
    assert printed["recall"] == {name: float(part) for name, part in found.recall.items()}
    assert printed["precision"] == {name: float(part) for name, part in found.precision.items()}


def test_many_classes_get_numbered_columns():
    rows = [[n, f"class number {n}"] for n in range(12)] * 2
    text = str(evaluate("c45", make_table(rows, "y", names=["x", "y"]), folds=2))
    assert max(map(len, text.splitlines())) <= 100
    assert "12 class number" in text


def test_jupyter_gets_tables_in_which_text_stays_text(tmp_path):
    label, reading = "<b>td>&\x1b", tmp_path / "<i>.py"
    reading.write_text("method = 'c45'\nparams = {'min_rows': 1}")
    data = make_table([[0, label], [1, "b"]] * 3, names=["x", "y"])
    for found in evaluate("c45", data, reading=reading), compare(data, reading=reading):
        page = ElementTree.fromstring(f"<div>{found._repr_html_()}</div>")
        assert {each.tag for each in page.iter()} == {"div", "pre", "table", "tr", "th", "td"}
        assert "".join("".join(page.itertext()).split()) == "".join(str(found).split())


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames_are_read_as_files_are(library):
    frame = pytest.importorskip(library).read_csv(f"{FOLDER}/weather.csv")
    assert evaluate("c45", frame).accuracy == evaluate("c45", WEATHER).accuracy
    backwards = frame[list(frame.columns)[::-1]]
    assert compare(frame, test=backwards, only="c45").results["c45"].accuracy == 1


def test_numpy_integers_count():
    two = pytest.importorskip("numpy").int64(2)
    assert evaluate("c45", WEATHER, folds=two, seed=two) == evaluate(
        "c45", WEATHER, folds=2, seed=2
    )


@pytest.mark.parametrize("wrong", [-1.5, "x", b"x", [[1]], {"a": 1}, {1}, object(), True])
@pytest.mark.parametrize("name", ["table", "folds", "seed", "test", "progress", "reading", "only"])
def test_a_wrong_type_is_refused(name, wrong):
    data, options = (wrong, {}) if name == "table" else (WEATHER, {name: wrong})
    with pytest.raises(RefimplError):
        compare(data, **options)
    with pytest.raises(RefimplError):
        evaluate("c45", data, **options)


def test_a_frame_in_place_of_the_method_is_refused():
    frame = pytest.importorskip("pandas").read_csv(f"{FOLDER}/weather.csv")
    with pytest.raises(RefimplError, match="unknown method"):
        evaluate(frame, "c45")


def test_advice_names_a_keyword_or_a_flag(run, monkeypatch):
    monkeypatch.setattr(comparison, "MAX_KNN_PAIRS", 10)
    assert compare(WEATHER).left_out["knn"].endswith("only='knn'")
    assert run("compare weather").endswith("--only knn\n")


def test_a_reading_prices_the_tests():
    def path_cost(tested, prices):
        return 7 * len(tested)

    # Three rows are asked one question, and two rows two.
    found = evaluate("cost-sensitive", TRAINING, test=TEST, reading=path_cost, **COSTS)
    assert (found.test_cost, found.readings) == (Fraction(49, 5), ["your path_cost"])
    assert compare(TRAINING, test=TEST, reading=path_cost, **COSTS).results["knn"].test_cost == 14


def test_a_reading_goes_to_the_methods_that_it_concerns():
    plain, read = (compare(WEATHER, reading=each).results for each in (None, "id3"))
    assert read["c45"] == evaluate("c45", WEATHER, reading="id3")
    assert read.pop("c45").nodes != plain.pop("c45").nodes
    assert read == plain


@pytest.mark.parametrize(
    "line",
    [
        "evaluate uncertain birds --reading id3",
        "compare weather --only knn --reading id3",
        "compare birds --reading cost-sensitive-quotient",
    ],
)
def test_a_reading_that_concerns_nobody_is_refused(run, line):
    assert line.split()[-1] in run(line, 2)


@pytest.mark.parametrize("command", ["fit c45", "evaluate c45", "compare"])
def test_a_file_is_run_once_and_only_if_it_is_named(run, command):
    Path("mine.py").write_text(
        "with open('runs', 'a') as log: log.write('x')\nmethod = 'c45'\nparams = {'min_rows': 9}"
    )
    Path("p.toml").write_text('reading = "mine.py"')
    assert "reading" in run(f"{command} weather --params p.toml", 2)
    out = run(f"{command} weather --reading mine.py")
    assert Path("runs").read_text() == "x"
    said = {"evaluate c45": "readings   mine.py\n", "compare": "mine.py is in force for c45\n"}
    assert said.get(command, "yes") in out
