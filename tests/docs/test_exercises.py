"""The exercises mark themselves: each solution passes, and a likely slip in each step fails."""

import re

import pytest

from docs.live import ROOT, DocsError
from docs.live.blocks import blocks
from docs.live.exercises import FILE, command, starter
from docs.live.session import Session
from refimpl.conformance.cases import load_cases
from refimpl.conformance.filters import Filters, select
from refimpl.conformance.outcomes import judge
from refimpl.conformance.replies import read_reply
from refimpl.protocol import solve_line
from refimpl.readings import load

EXERCISES = {
    path.stem: block
    for path in sorted(ROOT.glob("docs/*/*.md"))
    for block in blocks(path.read_text(encoding="utf-8"))
    if "exercise" in block.options
}

# By page and step: a part of the solution, and what a student might write in its place.
SLIPS = {
    ("information", "entropy"): ("-sum(c / n * log2(c / n)", "-sum(c * log2(c / n)"),
    ("information", "conditional_entropy"): ("sum(counts) / n *", "1 / len(branches) *"),
    ("information", "gain_ratio"): ("return gain / split_information", "return gain"),
    ("trees", "majority"): ("range(len(counts))", "reversed(range(len(counts)))"),
    ("trees", "midpoint"): ("(low + high) / 2", "low"),
    ("exactness", "entropy"): ("from refimpl.exact import", "from math import"),
    ("c45", "known_gain"): ("known / (known + missing) * ", ""),
    ("c45", "least_side"): ("min(m, 25)", "m"),
    ("c45", "threshold"): ("value <= (low + high) / 2", "value <= low"),
    ("cost-sensitive", "standardized_test_cost"): ("delay / resources", "delay * resources"),
    ("cost-sensitive", "expected_split_cost"): ("for row in matrix", "for row in zip(*matrix)"),
    ("cost-sensitive", "objective"): (") * (1 + cost_ratio))", " + cost_ratio))"),
    ("case-based", "rank"): ("reversed(ratios)", "ratios"),
    ("case-based", "difference"): ("abs(x - y) / span", "min(1, abs(x - y) / span)"),
    ("case-based", "nearest"): ("in ranked[:k]", "in sorted(ranked[:k], key=lambda pair: pair[1])"),
    ("uncertain", "cumulative"): ("(x - lo) / (hi - lo)", "0.5"),
    ("uncertain", "leader"): ("m / n if n else 0", "m"),
    ("uncertain", "objective"): ("gain(branches) / spread", "gain(branches)"),
}


def run(page, text, exit_code=0):
    """What the page's command prints for this file."""
    typed = command(EXERCISES[page].options["exercise"])
    (block,) = blocks(f"```console exit={exit_code}\n$ {typed}\n```")
    with Session() as session:
        session.write(FILE, text)
        return session.transcript(block)[0].output


def slipped(page, step):
    right, wrong = SLIPS[page, step]
    assert EXERCISES[page].body.count(right) == 1
    return EXERCISES[page].body.replace(right, wrong)


def test_every_chapter_has_an_exercise_and_every_step_in_it_a_slip():
    chapters = [*ROOT.glob("docs/foundations/*.md"), *ROOT.glob("docs/patents/*.md")]
    assert {path.stem for path in chapters} == set(EXERCISES)
    steps = {
        (page, name)
        for page, block in EXERCISES.items()
        for name in re.findall(r"(?m)^def (\w+)", block.body)
    }
    assert steps == set(SLIPS)


@pytest.mark.parametrize("page", EXERCISES)
def test_a_solution_passes(page):
    assert "PASS" in run(page, EXERCISES[page].body)


@pytest.mark.parametrize(("page", "step"), SLIPS)
def test_a_slip_gets_a_wrong_answer_and_not_just_an_error(page, step, tmp_path):
    (tmp_path / FILE).write_text(slipped(page, step), encoding="utf-8")
    reading = load(tmp_path / FILE)
    cases = select(load_cases(), Filters(method=[EXERCISES[page].options["exercise"]]))
    answers = ((case, solve_line(case.line, reading)) for case in cases)
    assert any(
        judge(case, read_reply(line.encode(), case)).is_failure
        for case, line in answers
        if '"error"' not in line
    )


def test_the_command_names_the_rule_that_a_slip_breaks():
    printed = run("case-based", slipped("case-based", "rank"), exit_code=1)
    assert "case-based.tie.ranking" in printed


def test_the_file_as_it_is_given_fails_and_names_an_unwritten_step():
    printed = run("trees", starter(EXERCISES["trees"].body), exit_code=1)
    assert re.search(r"the step\s+(majority|midpoint)", printed)


def test_a_starter_keeps_all_but_the_bodies():
    head = 'import a\n\n\ndef f(x):\n    """f = 2x"""\n'
    assert starter(f"{head}    y = x\n    return 2 * y\n\nb = 1\n") == f"{head}    ...\n\nb = 1\n"
    with pytest.raises(DocsError, match="docstring"):
        starter("def f(x):\n    return x\n")
