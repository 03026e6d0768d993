"""A saved model names its readings, and never runs a user's file."""

import json
import pickle
from pathlib import Path

import pytest

from refimpl import RefimplError, case_based, load_model, read_table, save_model
from refimpl.saved import _checksum
from tests.readings.models import answer

FARTHEST = 'def nearest(d, k):\n    """The farthest votes."""\n    return [d.index(max(d))]\n'


@pytest.fixture
def saved(run):
    """A model whose predictions need the user's file."""
    Path("mine.py").write_text("open('ran', 'w').close()\n" + FARTHEST)
    run("fit case-based pumps --reading case-based-unpruned --reading mine.py --save model.json")
    Path("ran").unlink()
    return Path("model.json")


def rewrite(path, readings):
    content = json.loads(path.read_text()) | {"readings": readings}
    del content["sha256"]
    path.write_text(json.dumps(content | {"sha256": _checksum(content)}))


def test_it_predicts_only_with_the_file(run, saved):
    assert run("predict model.json pumps", code=2) == (
        "refimpl: model.json: this needs the step nearest from mine.py, which the model was "
        "fitted with but does not hold; give --reading mine.py"
    )
    assert not Path("ran").exists()
    pumps = read_table("pumps")
    fitted = case_based.fit(pumps, reading=["case-based-unpruned", "mine.py"])
    assert answer(load_model(saved, reading="mine.py")) == answer(fitted)
    assert answer(fitted) != answer(case_based.fit(pumps, reading="case-based-unpruned"))
    both = "--reading mine.py --reading case-based-unpruned"
    assert run(f"predict model.json pumps {both}") == run(
        "predict model.json pumps --reading mine.py"
    )


def test_a_step_that_only_the_fit_needs_is_not_asked_for(run):
    Path("mine.py").write_text("def objective(g):\n    return -g")
    run("fit cost-sensitive clinic --reading mine.py --save model.json")
    for options in ("", "--explain"):
        predict = f"predict model.json clinic {options}"
        assert run(predict) == run(f"{predict} --reading mine.py")


@pytest.mark.parametrize("reading", [None, "mine.py"])
def test_saving_again_keeps_the_record(saved, reading):
    model = pickle.loads(pickle.dumps(load_model(saved, reading=reading)))
    assert model.steps.formula("nearest") == "The farthest votes."
    save_model(model, "again.json")
    assert Path("again.json").read_text() == saved.read_text()


def test_the_file_may_be_renamed_and_have_other_line_ends(run, saved):
    Path("moved.py").write_bytes(Path("mine.py").read_bytes().replace(b"\n", b" \r\n\r\n"))
    predict = "predict model.json pumps --reading"
    assert run(f"{predict} moved.py") == run(f"{predict} mine.py")


def test_an_edited_or_another_reading_is_refused(run, saved):
    Path("mine.py").write_text(FARTHEST.replace("max", "min"))
    predict = "predict model.json pumps --reading"
    assert "mine.py has changed since" in run(f"{predict} mine.py", code=2)
    assert "not with case-based-no-search" in run(f"{predict} case-based-no-search", code=2)
    run("fit case-based pumps --save model.json")
    assert "fitted with no reading" in run(f"{predict} mine.py", code=2)


def test_a_function_is_known_by_its_step(run):
    def nearest(distances):
        return [distances.index(max(distances))]

    model = case_based.fit(read_table("pumps"), reading=nearest)
    save_model(model, "model.json")
    with pytest.raises(RefimplError, match=r"needs the step nearest .* reading="):
        load_model("model.json").predict({})
    Path("mine.py").write_text(FARTHEST)
    for reading in (nearest, "mine.py"):
        assert answer(load_model("model.json", reading=reading)) == answer(model)


@pytest.mark.parametrize("name", ["mine.py", "mine", "./mine.py", "../mine", "__init__", "_files"])
def test_a_name_in_a_model_is_never_a_path(run, saved, name):
    rewrite(saved, [{"name": name}])
    assert "which this refimpl does not" in run("predict model.json pumps", code=2)
    assert not Path("ran").exists()


@pytest.mark.parametrize("readings", [3, [3], [{}], [{"name": "a", "formulas": 3}], [{"x": 1}]])
def test_a_damaged_record_is_refused(run, saved, readings):
    rewrite(saved, readings)
    assert "edited or damaged" in run("predict model.json pumps", code=2)
