"""`verify` under a reading, with a parameter set, and on the user's own data."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from refimpl.conformance.cases import load_cases
from refimpl.protocol import solve

SOLVE = [sys.executable, "-m", "refimpl", "solve"]
WEKA_JAR, WEKA = Path("/usr/share/java/weka.jar"), Path(__file__).parents[2] / "docs/adapter/weka"
MINE = """method = "cost-sensitive"

def objective(g, test_cost, cost_ratio):
    return g / (1 + test_cost + cost_ratio)
"""


def test_a_reading_changes_what_is_expected(verify, report):
    Path("mine.py").write_text(MINE)
    theirs, options = [*SOLVE, "--reading", "mine.py"], "--method cost-sensitive"
    failed = {n for n, case in report(options, command=theirs)["cases"].items() if "rule" in case}
    found = report(f"{options} --reading mine.py", command=theirs)
    assert found["exit_code"] == 0
    assert failed == {name for name, case in found["cases"].items() if case["changed"]} != set()
    assert f"changed in {len(failed)} of" in found["notes"][0]
    assert verify(f"{options} --reading mine.py --random 60", command=theirs)[0] == 0

    assert verify(f"{options} --reading mine.py --write-suite suite")[0] == 0
    assert len(load_cases(Path("suite"))) == len(found["cases"])
    assert [verify("--cases suite", command=each)[0] for each in (theirs, SOLVE)] == [0, 1]


@pytest.mark.parametrize("options", ["", "--random 200"])
def test_a_reading_that_raises_gets_one_error(verify, options):
    Path("mine.py").write_text(MINE.replace("1 + ", ""))
    code, text = verify(f"--reading mine.py --method cost-sensitive {options} --list")
    assert (code, text.count("\n")) == (2, 1)
    assert "mine.py, line 4" in text


def test_the_command_for_named_readings_passes(verify):
    theirs = [*SOLVE, "--reading", "cost-sensitive-t-first"]
    code, text = verify("--method cost-sensitive", command=theirs)
    advice = text.partition("no bug")[2].splitlines()[1].partition(" verify ")[2]
    options, _, command = advice.partition(" -- ")
    assert (code, verify(options, command=shlex.split(command))[0]) == (1, 0)


def test_set_overrides_a_parameter_wherever_it_applies(verify):
    lines = verify("--valid-only --set min-support=5% --set k=1 --export -")[1].splitlines()
    for request in map(json.loads, lines):
        method, params = request.get("method"), request.get("params", {})
        assert (params.get("min_support") == "0.05") == (method in ("cost-sensitive", "uncertain"))
        assert (params.get("k") == 1) == (method == "case-based")
    assert verify("--method case-based --valid-only --set k=1", "case-based/default-k")[0] == 0


@pytest.mark.parametrize(
    "arguments",
    ["c45 weather --no-prune", "cost-sensitive clinic --min-support 5%", "uncertain birds"],
)
def test_fit_prints_the_request_for_its_tree(run, arguments):
    request, answer = (
        json.loads(run(f"fit {arguments} --format {f}")) for f in ("request", "json")
    )
    assert solve(request)["tree"] == answer["tree"]


def test_own_data_is_shrunk_to_a_case_with_its_cause(verify, report):
    options = "--data weather --method c45 --min-rows 1 --ignore outlook --no-prune"
    assert verify(options, "none")[0] == 0
    Path("x.csv").write_text("x,y\n" + "".join(f"{i * i},{'ab'[i > 17]}\n" for i in range(40)))
    code, text = verify("--data x.csv --method c45", "c45/threshold-is-midpoint")
    assert code == 1
    assert "Likeliest cause: c45.threshold" in text
    assert "the root (18 a, 22 b): cuts[0]" in text
    (case,) = load_cases(Path("verify-failures"))
    assert len(case.request["rows"]) == 4
    assert report("--cases verify-failures", "c45/threshold-is-midpoint")["exit_code"] == 1


def test_a_difference_that_doubles_cannot_resolve_is_said_to_be_one(verify):
    Path("x.csv").write_text("x,y\n1,a\n1.00000000000000000001,b\n3,b\n0,a\n")
    code, text = verify("--data x.csv --method cost-sensitive", "none")
    assert (code, "Doubles cannot resolve" in text) == (1, True), text


@pytest.fixture(scope="module")
def weka(tmp_path_factory):
    if not (WEKA_JAR.exists() and shutil.which("javac")):
        pytest.skip("Weka or a JDK is not installed")
    classes = tmp_path_factory.mktemp("weka")
    subprocess.run(["javac", "-cp", WEKA_JAR, "-d", classes, WEKA / "J48Adapter.java"], check=True)
    return ["java", "-cp", f"{WEKA_JAR}:{classes}", "J48Adapter"]


@pytest.mark.parametrize("options", ["--valid-only", "--random 300"])
def test_wekas_j48_passes_with_its_waivers(report, weka, options):
    options += f" --method c45 --set min_gap=1e-5 --known-failures {WEKA / 'known.txt'}"
    found = report(f"{options} --timeout 60", command=weka)
    assert (found["exit_code"], found["methods"]) == (0, ["c45"])
    assert found["counts"]["passed"] > 80
