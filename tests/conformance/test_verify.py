"""`verify` against programs that are right, wrong, partial and broken."""

import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from refimpl.conformance.cases import load_cases
from refimpl.protocol import solve_line

ADAPTER = str(Path(__file__).parents[2] / "docs/adapter/adapter.mjs")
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


def test_a_failure_shows_the_node_the_values_the_rule_and_how_to_rerun(verify):
    code, text = verify(SUPPORT, STRICT)
    assert code == 1
    for part in [
        "Differs from our reading",
        "cost-sensitive.stop.support",
        "docs/patents/cost-sensitive.md#pre-pruning",
        "the root (3 no, 2 yes)",
        'a leaf, label "no"',
        'a split on "a"',
        "Emc(S)",
    ]:
        assert part in text
    assert "Contradicts the claim" not in text
    options, _, command = text.partition(" verify ")[2].splitlines()[0].partition(" -- ")
    code, text = verify(options, command=shlex.split(command))
    assert (code, options) == (1, f"--case {STRICT}")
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


def test_a_program_that_does_not_flush_passes_with_advice(report):
    found = report(f"--case {STRICT} --timeout 2", "unflushed")
    assert found["exit_code"] == 0
    assert "flush standard output" in found["notes"][0]


def test_checking_nothing_fails(verify):
    code, text = verify("--method c45", "unsupported")
    assert code == 1
    assert "No case passed" in text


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


def test_saved_answers(verify):
    assert verify(f"{SUPPORT} --export requests.jsonl")[0] == 0
    answers = list(map(solve_line, Path("requests.jsonl").read_text().splitlines()))

    def check(lines):
        Path("answers.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
        return verify(f"{SUPPORT} --answers answers.jsonl")[0]

    assert [check(answers), check(answers[::-1]), check(answers[1:])] == [0, 1, 2]


def test_junit_counts_what_the_json_report_does(report):
    counts = report(f"{SUPPORT} --junit report.xml", STRICT)["counts"]
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert int(suite.get("failures")) == counts["failed"] > 0
    assert int(suite.get("tests")) == sum(counts.values())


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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "name the command"),
        ("--list --method c54", "did you mean 'c45'"),
        ("--list --method c45 --step S1", "nothing would be checked"),
        ("--list --seed 1", "--seed needs --random"),
        ("--answers a.jsonl --json a.jsonl", "already in use"),
        ("-- ./no-such-program", "cannot run"),
    ],
)
def test_bad_usage(verify, options, message):
    Path("a.jsonl").write_text("{}")
    code, text = verify(options)
    assert code == 2
    assert message in text
