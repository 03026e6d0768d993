"""refimpl gives every golden answer, and the files are what regenerating would write."""

import json

import pytest

from refimpl.conformance.cases import load_cases
from refimpl.conformance.compare import first_difference
from refimpl.protocol import solve_line
from tests.golden.layout import file_text
from tests.golden.regenerate import FILES, described, read, regenerate, regenerated

STALE = "stale: if the change is meant, run python -m tests.golden.regenerate"


def file_id(file):
    return f"{file.parent.name}/{file.name}"


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: case.name)
def test_answer(case):
    assert first_difference(case.expected, json.loads(solve_line(case.line))) is None


@pytest.mark.parametrize("file", FILES, ids=file_id)
def test_file_is_current(file):
    document = read(file)
    cases = [described(c) if "working" in c else regenerated(c) for c in document["cases"]]
    assert cases == document["cases"], STALE
    assert file_text(document | {"cases": cases}) == file.read_text(encoding="utf-8"), STALE


def test_regenerating_mends_an_answer_but_not_a_worked_one(tmp_path):
    designed = {
        "name": "shared/coin",
        "rules": ["shared.entropy"],
        "catches": "Nothing.",
        "request": {"op": "entropy", "counts": ["1", "1"]},
        "expected": {"entropy": "7"},
    }
    worked = designed | {"name": "shared/worked-coin", "working": ["A slip gives 7."]}
    file = tmp_path / "cases.json"
    file.write_text(json.dumps({"about": "Coins.", "cases": [designed, worked]}), encoding="utf-8")
    assert regenerate(file) == ["shared/coin"]
    mended, kept = read(file)["cases"]
    assert mended["expected"] == {"entropy": "1"}
    assert kept == worked
