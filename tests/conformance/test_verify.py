"""`verify` against programs that are right, wrong, partial and broken."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from refimpl.cli.main import main
from refimpl.conformance.cases import claim_steps, load_cases

ROOT = Path(__file__).parents[2]
ADAPTER = str(ROOT / "docs/adapter/adapter.mjs")
SOLVE = [sys.executable, "-m", "refimpl", "solve"]
STRICT = "cost-sensitive/support-on"
"""A case, and the mistake that it catches: < for ≤ in the support rule."""
SUPPORT = "--rule cost-sensitive.stop.support --op fit"


def test_refimpl_passes_every_tier(report):
    found = report("--tier all", command=SOLVE)
    assert (found["exit_code"], found["counts"]["passed"]) == (0, len(load_cases()))


def test_the_javascript_adapter_passes(report, node):
    own = report("--method cost-sensitive --op fit", command=[node, ADAPTER])
    assert own["counts"]["passed"] == len(own["cases"]) > 100
    random = report("--method cost-sensitive --random 150", command=[node, ADAPTER])
    assert random["counts"]["passed"] == 150


def test_a_failure_shows_the_rule_the_node_the_values_and_how_to_rerun(verify):
    code, text = verify(f"{SUPPORT} --junit report.xml --verbose", STRICT)
    assert code == 1
    for part in [
        "Likeliest cause: cost-sensitive.stop.support",
        "differs from our reading",
        "docs/reference/rules.md#cost-sensitive.stop.support",
        "the root (3 no, 2 yes)",
        'a leaf, label "no"',
        'a split on "a"',
        "Emc(S)",
    ]:
        assert part in text
    (rerun,) = [line for line in text.splitlines() if f"--case {STRICT} " in line]
    options, _, command = rerun.partition(" verify ")[2].partition(" -- ")
    code, text = verify(options, command=shlex.split(command))
    assert (code, "junit" in options) == (1, False)
    assert "0 passed, 1 failed" in text


@pytest.mark.parametrize(
    ("fault", "kind"), [("crash", "crash"), ("hang", "time-out"), ("garbage", "garbage")]
)
def test_a_fault_costs_one_case(report, fault, kind):
    found = report(f"{SUPPORT} --timeout {2 if fault == 'hang' else 30}", fault)
    assert found["exit_code"] == 3
    assert found["cases"][STRICT]["fault"] == kind
    assert found["counts"]["passed"] == len(found["cases"]) - 1 > 3
    assert ("out of luck" in found["cases"][STRICT]["stderr"]) == (fault == "crash")


def test_a_program_that_never_answers_is_given_up(report):
    found = report("", command=[sys.executable, "-S", "-c", "raise SystemExit(1)"])
    assert (found["exit_code"], found["counts"]["unanswered"]) == (3, 20)


def test_a_program_that_does_not_flush_is_told_to(verify):
    code, text = verify(f"--case {STRICT} --timeout 1", "unflushed")
    assert (code, "and flush it" in text) == (3, True)


@pytest.mark.parametrize(
    ("options", "fault", "code", "words"),
    [
        ("--method c45", "unsupported", 1, "No case passed"),
        ("--valid-only", "no-trees", 1, "No method has all"),
        ("--valid-only --method c45", "no-trees", 1, "methods passed: none"),
        ("--valid-only --op entropy,fit --step information", "no-trees", 0, "PASS"),
        ("--valid-only --method c45,uncertain", "no-params", 0, "methods passed: c45, uncertain"),
        ("--valid-only --method c45 --no-skips", "no-params", 1, "--no-skips forbids"),
        ("--valid-only --method c45 --no-skips", "none", 0, "methods passed: c45"),
        ("--valid-only --method c45 --op fit", "misspelt", 1, '"predictons" looks like'),
    ],
)
def test_a_pass_means_something(verify, options, fault, code, words):
    found, text = verify(options, fault)
    assert (found, words in text) == (code, True), text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_program_too(name):
    stuck = "import os, sys, time; print(os.getpid(), file=sys.stderr, flush=True); time.sleep(60)"
    words = [*SOLVE[:-1], "verify", "--stderr", "--timeout=60", "--", sys.executable, "-c", stuck]
    with subprocess.Popen(words, stderr=subprocess.PIPE, cwd=ROOT) as verify:
        program = int(verify.stderr.readline())
        verify.send_signal(number := getattr(signal, name))
        assert verify.wait() == 128 + number
    with pytest.raises(ProcessLookupError):
        os.kill(program, 0)


@pytest.mark.parametrize(
    ("waiver", "fault", "code", "words"),
    [
        ("cost-sensitive.stop.support: ours is strict", STRICT, 0, "waived"),
        (f"{STRICT} ours is strict", STRICT, 1, "1 waived"),
        (f"{STRICT} ours is strict", "none", 1, "remove this waiver"),
        (STRICT, STRICT, 2, "line 2: give a reason"),
        ("cost-sensitive.stop.suport why", STRICT, 2, "did you mean"),
    ],
)
def test_known_failures(verify, waiver, fault, code, words):
    Path("known.txt").write_text(f"# ours\n{waiver}\n")
    found, text = verify(f"{SUPPORT} --known-failures known.txt", fault)
    assert found == code
    assert words in text


def test_a_waived_rule_covers_its_random_failures_and_no_others(report):
    Path("known.txt").write_text("cost-sensitive.stop.support ours is strict")
    options = "--random 300 --method cost-sensitive --known-failures known.txt"
    for fault in (STRICT, f"{STRICT}+bare", "cost-sensitive/support-within-node"):
        found = report(options, fault)
        assert (found["exit_code"], found["counts"]["waived"] > 0) == (0, True), fault
    found = report(options, f"{STRICT}+cost-sensitive/prediction-charges-twice")
    assert [cause["rule"] for cause in found["diagnosis"]] == ["cost-sensitive.predict-cost"]


def test_saved_answers(verify):
    assert verify(f"{SUPPORT} --export requests.jsonl")[0] == 0
    assert main(["solve", "requests.jsonl", "--output", "requests.jsonl"]) == 2
    assert main(["solve", "requests.jsonl", "--output", "answers.jsonl"]) == 0
    answers = Path("answers.jsonl").read_text().splitlines()

    def check(lines):
        Path("answers.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
        return verify(f"{SUPPORT} --answers answers.jsonl")[0]

    assert [check(answers), check(answers[::-1]), check(answers[1:])] == [0, 1, 2]


def test_junit_counts_what_the_json_report_does(report):
    counts = report(f"{SUPPORT} --junit report.xml", STRICT)["counts"]
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert int(suite.get("failures")) == counts["failed"] > 0
    assert int(suite.get("tests")) == sum(counts.values())
    times = [float(test.get("time")) for test in suite.iter("testcase")]
    assert 0 < sum(times) == pytest.approx(float(suite.get("time")), abs=1e-3)


def test_a_random_failure_is_shrunk_saved_and_runs_again(verify, report):
    options = "--random 300 --seed 1 --method cost-sensitive"
    assert verify(options, STRICT)[0] == 1
    saved = load_cases(Path("verify-failures"))
    (case,) = [case for case in saved if "cost-sensitive.stop.support" in case.rules]
    assert len(case.request["rows"]) <= 8
    assert report("--cases verify-failures", STRICT)["counts"]["failed"] == len(saved)
    assert report("--cases verify-failures", "none")["counts"]["passed"] == len(saved)


def test_random_requests_depend_on_the_seed_alone(verify):
    first, again, other = (verify(f"--random 8 --seed {s} --export -")[1] for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ("--method c45", lambda case: case.method == "c45"),
        ("--step S1", lambda case: case.step == "S1"),
        ("--standing claim,standard", lambda case: set(case.standing) <= {"claim", "standard"}),
        ("--valid-only", lambda case: "error" not in case.expected),
    ],
)
def test_filters(verify, options, wanted):
    listed = {line.split()[0] for line in verify(f"--list {options}")[1].splitlines()}
    assert listed == {c.name for c in load_cases() if c.tier != "exact-only" and wanted(c)}


def test_every_step_of_the_steps_page_selects_its_cases(verify):
    for step in claim_steps():
        for number in step["numbers"]:
            code, text = verify(f"--list --method {step['method']} --step {number}")
            assert code == 0, text
    assert "case-based/equal-accuracy-stops " in verify("--list --step S14")[1]
    assert verify("--list --step (2-7)") == verify("--list --step 2-7")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "name the command"),
        ("--list --method c54", "did you mean 'c45'"),
        ("--list --method c45 --step S1", "nothing would be checked"),
        ("--list --seed 1", "--seed needs --random"),
        ("--answers a.jsonl --json a.jsonl", "already in use"),
        ("--list --set min_gap", "NAME=VALUE"),
        ("--list --set min_gaps=1", "did you mean 'min_gap'"),
        ("--list --set min_gap=-1", "min_gap: must be at least 0"),
        ("--list --method c45 --set k=1", "cannot set 'k'"),
        ("--list --reading id4", "did you mean 'id3'"),
        ("--list --data weather", "needs --method"),
        ("--list --data weather --method c45 --random 3", "not both"),
        ("--list --data weather --method c45 --k 3", "unknown option --k"),
        ("--data a.jsonl --method c45 --export a.jsonl", "already in use"),
        ("--write-suite .", "is not empty"),
        ("-- ./no-such-program", "cannot run"),
    ],
)
def test_bad_usage(verify, options, message):
    Path("a.jsonl").write_text("{}")
    code, text = verify(options)
    assert code == 2
    assert message in text


def test_a_random_run_names_every_method_that_passed(report):
    found = report("--random 8", "none")
    assert found["methods"] == ["c45", "case-based", "cost-sensitive", "uncertain"]
