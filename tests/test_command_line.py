"""The tour, `fit`, `predict` and `solve`, run as a user runs them."""

import csv
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from refimpl import solve
from refimpl.cli.main import COMMANDS, main

ROOT = Path(__file__).parent.parent


def test_the_tour_needs_nothing_installed_and_fits_a_screen():
    tour = subprocess.check_output([sys.executable, "-S", "-m", "refimpl"], cwd=ROOT).decode()
    assert "⇒ sick, for tests that cost 11" in tour
    assert "⇒ lark, with probability 9/14" in tour
    assert max(map(len, tour.splitlines())) <= 80
    assert len(tour.splitlines()) <= 36


def test_the_wheel_runs_outside_the_checkout(tmp_path, run):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    installed = [sys.executable, "-S", "-m", "refimpl"]
    fitted = subprocess.check_output([*installed, "fit", "cost-sensitive", "clinic"], cwd=tmp_path)
    assert fitted.decode() == run("fit cost-sensitive clinic")
    verify = [*installed, "verify", "--method", "c45", "--", *installed, "solve"]
    assert subprocess.run(verify, cwd=tmp_path, capture_output=True).returncode == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"refimpl {command} " in capsys.readouterr().out.partition("examples:")[2]


def test_flags_win_over_the_parameter_file(run):
    def root(flags):
        return json.loads(run(f"fit cost-sensitive clinic --format json {flags}"))["tree"]

    Path("p.toml").write_text('objective = "gain"\nmin_support = "70%"\n')
    assert root("")["attribute"] == "fever"
    assert root("--params p.toml")["stop"] == "support"
    assert root("--params p.toml --min-support off")["attribute"] == "scan"


@pytest.mark.parametrize(
    ("method", "toy", "query", "answer"),
    [
        ("cost-sensitive", "clinic", "scan,crp,fever\n?,25,yes", "predicted,test_cost\nsick,11"),
        (
            "case-based",
            "pumps",
            "id,noise,heat,pressure,age,site\nq,none,45,3,1,north",
            "id,predicted,neighbours\nq,seal,c8 c10 c13",
        ),
        (
            "uncertain",
            "birds",
            "weight,wingspan\n16..24,28±2",
            "predicted,P(finch),P(lark)\nlark,0.3571428571,0.6428571429",
        ),
    ],
    ids=["cost", "neighbours", "probabilities"],
)
def test_predict(run, method, toy, query, answer):
    run(f"fit {method} {toy} --save model.json")
    Path("new.csv").write_text(query, encoding="utf-8")
    assert run("predict model.json new.csv") == f"{answer}\n"


def test_a_class_that_looks_like_a_formula_stays_text(run):
    Path("t.csv").write_text("x,y\n1,=A1+1\n2,=A1+1\n3,-1\n4,-1\n")
    run("fit c45 t.csv --save model.json")
    rows = csv.DictReader(run("predict model.json t.csv").splitlines())
    assert [row["predicted"] for row in rows] == ["'=A1+1", "'=A1+1", "-1", "-1"]


def test_save_replaces_a_model_but_no_other_file(run):
    Path("t.csv").write_text("x,y\n1,a\n2,b\n")
    assert "is not a model" in run("fit c45 t.csv --save t.csv", code=2)
    assert Path("t.csv").read_text() == "x,y\n1,a\n2,b\n"
    run("fit c45 t.csv --save model.json")
    run("fit uncertain t.csv --save model.json")
    assert json.loads(Path("model.json").read_text())["method"] == "uncertain"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fti c45 weather", "did you mean 'fit'"),
        ("fit c4.5 weather", "did you mean 'c45'"),
        ("fit c45", "FILE"),
        ("fit c45 weather --min-row 3", "did you mean '--min-rows'"),
        ("fit c45 weather --split binary", "unknown option --split for c45"),
        ("fit c45 weather --confidence 0.9", "at most 0.5"),
        ("fit case-based pumps --k 2.5", "k: must be a whole number"),
        ("fit c45 birds", "the method 'uncertain'"),
        ("fit c45 absent.csv", "absent.csv"),
        ("fit c45 weather --save no/such/folder.json", "cannot write"),
    ],
)
def test_bad_input_gets_one_message_and_exit_code_2(run, line, message):
    assert message in run(line, code=2)


def test_solve_serves_the_line_after_a_bad_one():
    request = {"op": "fit", "method": "c45", "attributes": [], "classes": ["a"], "rows": [["a"]]}
    good = json.dumps(request).encode()
    lines = [b"{", b"\xff", b"[" * 100_000, b"", good]
    command = [sys.executable, "-m", "refimpl", "solve"]
    output = subprocess.check_output(command, input=b"\n".join(lines), cwd=ROOT)
    *refusals, answer = map(json.loads, output.splitlines())
    assert [refusal["error"] for refusal in refusals] == ["invalid-request"] * 3
    assert answer == solve(request)
    assert answer["tree"] == {"counts": ["1"], "label": "a", "stop": "pure"}


def test_feature_selection_shows_its_progress_only_on_a_terminal(capsys, monkeypatch):
    assert main(["fit", "case-based", "pumps"]) == 0
    assert "selecting" not in capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["fit", "case-based", "pumps"]) == 0
    *_, last, wiped = capsys.readouterr().err.split("\r\r")
    assert last.startswith("selecting features: ")
    assert not wiped.strip()
