"""The built site covers every rule, claim step, golden case, command and public name."""

import re
from functools import cache
from pathlib import Path

import pytest

import refimpl
from docs.live.steps import all_steps
from docs.live.suite import case_address
from refimpl.cli.main import COMMANDS
from refimpl.conformance.cases import load_cases, rules

ROOT = Path(__file__).parents[2]

CLAIM_STEPS = {
    "cost-sensitive": "1 2 3 4 5 6 7 8 8.1 8.2 9",
    "case-based": "S11 S12 S13 S14 S15 S16 S17 S21 S22 S23 S24 S25 S26 S27 S28 "
    "S3 S31 S32 S33 S34 (2-6) (2-7)",
    "uncertain": "1 2 3 4 5 6 7 8 9 9.1 9.2 10 11",
}


@cache
def page(site, link):
    name = link.removeprefix("docs/").partition("#")[0].removesuffix(".md")
    return (site / f"{name}.html").read_text(encoding="utf-8")


def exists(site, link):
    return f' id="{link.partition("#")[2]}"' in page(site, link)


def test_every_docs_link_of_the_suite_exists(site):
    links = {each.docs for each in [*rules().values(), *load_cases()]}
    assert [link for link in links if not exists(site, link)] == []


def test_every_rule_is_listed_on_its_own_page(site):
    unlisted = [r.id for r in rules().values() if f"<code>{r.id}</code>" not in page(site, r.docs)]
    assert unlisted == []


def test_every_golden_case_can_be_opened(site):
    links = map(case_address, load_cases())
    assert [link for link in links if not exists(site, link)] == []


@pytest.mark.parametrize("method", CLAIM_STEPS)
def test_every_claim_step_has_a_module_golden_cases_and_a_page(site, method):
    steps = [step for step in all_steps() if step.method == method]
    numbers = {number for step in steps for number in step.numbers.split(", ")}
    assert numbers == set(CLAIM_STEPS[method].split())
    for step in steps:
        assert (ROOT / step.module).is_file(), step
        assert step.cases, step
        assert exists(site, step.docs), step


def test_every_command_is_in_the_reference(site):
    assert [c for c in COMMANDS if not exists(site, f"reference/command-line.md#{c}")] == []


def test_every_public_name_is_in_the_reference(site):
    text = re.sub("<[^>]+>", "", page(site, "reference/api.md"))
    assert [name for name in refimpl.__all__ if not re.search(rf"\b{name}\b", text)] == []
