"""A reading in a file, at the command line."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from refimpl import methods
from refimpl.cli.main import main
from refimpl.readings import load, names, shipped

OBJECTIVE = "def objective(g, t, m):\n    return g / (1 + t + m)\n"


def write(text, name="mine.py"):
    Path(name).write_text(dedent(text), encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        OBJECTIVE,
        "\ufeff" + OBJECTIVE.replace("\n", "\r\n"),
        "objective = lambda g: g",
        "from math import log2\nfrom refimpl.core.information import entropy\n" + OBJECTIVE,
        "def cost(t):\n    return 1 + t\ndef objective(g, t):\n    return g / cost(t)",
        "def logged(f):\n    return lambda *a: f(*a)\n@logged\n" + OBJECTIVE,
        "def make(k):\n    return lambda g: k * g\nobjective = make(2)",
        "gain = 2\n_spare = 3\ndef objective(g):\n    return gain * g",
        "from functools import partial\nobjective = partial(max, 0)",
        "from builtins import max as objective",
        OBJECTIVE + "def main():\n    objective(1, 1, 1)\nif __name__ == '__main__':\n    main()",
        OBJECTIVE + "for x in range(3):\n    assert objective(x, 0, 0) == x",
        "import refimpl.cost_sensitive.choose as c\nobjective = lambda *a: c.objective(*a)",
    ],
)
def test_only_the_step_is_taken(run, text):
    write(text)
    assert list(load("mine.py")[0].steps) == ["objective"]
    assert "yours: mine.py" in run("explain cost-sensitive clinic --node 0 --reading mine.py")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            OBJECTIVE.replace("ive", "if"),
            "'objectif' is no step of any method; did you mean 'objective'",
        ),
        (OBJECTIVE + "def suport(c):\n    return suport(c)", "did you mean 'support'?"),
        (OBJECTIVE + "def suport(c):\n    return 1\nassert suport(1)", "did you mean 'support'?"),
        ("method = 'c45'\ndef zzz():\n    pass", "`readings c45 --steps` lists them"),
        ("metod = 'c45'\n" + OBJECTIVE, "did you mean 'method'?"),
        ("method = 'cost_sensitive'\n" + OBJECTIVE, "did you mean 'cost-sensitive'?"),
        ("method = 'uncertain'\n" + OBJECTIVE, "mine.py replaces no step of cost-sensitive"),
        ("method = 'cost-sensitive'\nparams = {'min_suport': 0}", "mine.py: unknown parameter"),
        ("params = {'min_support': 0}", "needs a `method`"),
        ("default_min_support = 0.05", "default_min_support must be a function, not 0.05"),
        ("", "mine.py defines no step"),
        ("\ndef objective(g)\n    return g", "mine.py, line 2: SyntaxError: expected ':'"),
        ("\nimport no_such_module", "mine.py, line 2: ModuleNotFoundError"),
        ("lazy from math import objective", "mine.py: ImportError: cannot import name 'objective'"),
        ("raise SystemExit", "mine.py, line 1: SystemExit"),
        ("def objective(g):\n    return log2(g)", "line 2: the step objective raised NameError"),
        ("def objective(g):\n    g + 1", "line 1: the step objective must return a finite number"),
        ("def objective(a, b, c, d):\n    return a", "required positional argument: 'd'"),
        ("def objective(g):\n    return objective(g, 1, 1)", "objective raised RecursionError"),
    ],
)
def test_a_slip_gets_one_line(run, text, message):
    write(text)
    assert message in run("fit cost-sensitive clinic --reading mine.py", code=2)


def test_a_step_that_is_imported_lazily_is_still_the_one_in_use(tmp_path, monkeypatch):
    write("from refimpl.core.information import gain", tmp_path / "not_yet_imported.py")
    monkeypatch.syspath_prepend(tmp_path)
    scope = {}
    exec("lazy from not_yet_imported import gain\nown = lambda branches: gain(branches)", scope)
    gini = {"entropy": lambda counts: 1 - sum((each / sum(counts)) ** 2 for each in counts)}
    steps = methods.set_up("c45", {}, gini | {"split_information": scope["own"]}).steps
    assert steps.split_information([[2, 0], [0, 2]]) == 0.5


@pytest.mark.parametrize("words", ["explain c45 weather --reading mine.py", "readings uncertain"])
def test_nothing_changes_when_python_makes_every_import_lazy(run, words):
    write("def entropy(counts):\n    return 1 - max(counts) / sum(counts) if any(counts) else 0")
    command = [sys.executable, "-X", "lazy_imports=all", "-m", "refimpl", *words.split()]
    environment = os.environ | {"PYTHONPATH": str(Path(methods.__file__).parent.parent)}
    assert subprocess.check_output(command, env=environment, encoding="utf-8") == run(words)


def test_a_file_that_is_not_there_or_lacks_its_ending(run):
    assert "mine.py: cannot read" in run("fit c45 weather --reading mine.py", code=2)
    write(OBJECTIVE)
    assert "did you mean 'mine.py'" in run("fit c45 weather --reading mine", code=2)


def test_a_later_reading_wins_also_within_an_earlier_one(run):
    write("def entropy(c):\n    return 1\ndef gain(b):\n    return entropy(b[0])", "first.py")
    write("def entropy(c):\n    return 2", "second.py")
    write('{"op": "gain-ratio", "branches": [[1, 1]]}', "request")
    assert json.loads(run("solve request --reading first.py --reading second.py"))["gain"] == "2"


def test_what_a_reading_prints_is_kept_out_of_the_answers(run, capsys):
    write("import sys\nprint('a')\ndef entropy(c):\n    sys.stdout.write('b')\n    return 7")
    write('{"op": "entropy", "counts": [1, 1]}', "request")
    assert main(["solve", "request", "--reading", "mine.py"]) == 0
    assert capsys.readouterr() == ('{"entropy": "7"}\n', "a\nb")


@pytest.mark.parametrize("where", [{"reading": "mine.py"}, {"params": {"reading": "mine.py"}}])
def test_a_request_cannot_run_a_file(run, where):
    write("open('ran', 'w').close()\n" + OBJECTIVE)
    table = {"attributes": [{"name": "x", "kind": "numeric"}], "classes": ["a"], "rows": [[1, "a"]]}
    write(json.dumps({"op": "fit", "method": "cost-sensitive", **table, **where}), "request")
    assert "'reading'" in json.loads(run("solve request"))["message"]
    assert not Path("ran").exists()


@pytest.mark.parametrize("command", ["fit cost-sensitive", "evaluate cost-sensitive", "compare"])
def test_a_file_of_parameters_cannot_run_a_file(run, command):
    write("open('ran', 'w').close()\n" + OBJECTIVE)
    write("reading = 'mine.py'", "params.toml")
    assert "a reading is code" in run(f"{command} clinic --params params.toml", code=2)
    assert not Path("ran").exists()


def test_the_command_lists_and_prints(run):
    assert [line for line in run("readings").splitlines() if line[0] != " "] == names()
    assert run("readings id3") == Path(shipped("id3").file).read_text(encoding="utf-8")
    assert "entropy(counts)\n    H = −Σ p·log₂ p\n" in run("readings c45 --steps")
    assert "did you mean 'id3'" in run("readings ID3", code=2)
    assert "did you mean 'entropy'" in run("readings c45 entrpy", code=2)
    assert "belong to a method" in run("readings id3 entropy", code=2)


@pytest.mark.parametrize("method", methods.METHODS)
def test_a_starter_file_has_the_steps_asked_for(run, method):
    write(run(f"readings {method} gain majority"))
    assert list(load("mine.py")[0].steps) == ["gain", "majority"]
    assert run(f"fit {method} clinic --reading mine.py") == run(f"fit {method} clinic")


def test_our_formula_is_not_shown_for_code_that_has_changed(run):
    starter, explain = run("readings c45 entropy"), "explain c45 weather --reading mine.py"
    write(starter)
    assert "H = −Σ p·log₂ p" in run(explain)
    write(starter.replace("p * log2(p)", "p * (p - 1)"))
    assert "H = −Σ p·log₂ p" not in (text := run(explain))
    assert "entropy(…), whose code has changed but not its docstring" in text
