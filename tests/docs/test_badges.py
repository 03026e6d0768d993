"""The pages' badges agree with the register, so that no choice of ours passes for the patent's."""

import re

import pytest

from docs.live import ROOT
from refimpl.conformance.cases import rules, suite

BADGE = rf"\[({'|'.join(suite()['standings'])})\](?![(\[])"

# The rules that carry out what an entry of the readings page chose, by the entry's title. An entry
# that names its rules itself, from "We chose" on, needs no line here.
CHOSEN = {
    "cost-sensitive": {
        "The average gain": "average-gain average-gain-floor declared-values",
        "The test cost": "test-cost test-cost-maxima total-test-cost blocking-wait",
        "An attribute's expected cost": "split-cost",
        "The cost ratio's maximum": "cost-ratio-root",
        "The objective": "objective",
        "The tie-breaks": "tie.cost-ratio tie.test-cost",
        "The pruning conditions": "stop.support stop.cost-ratio stop.test-cost",
        "The extra node": "shared.blank-branch",
        "The class of a leaf": "empty-label pruned-label",
    },
    "case-based": {
        "C4.5's accuracy": "accuracy",
        "The third stopping rule": "stop.no-candidates",
        "A query with no branch": "retrieval",
        "Weights when every ratio is 0": "equal-weights normalizing",
        "The difference between two values": "numeric-difference nominal-difference",
        '"Weighted voting"': "equal-votes",
    },
    "uncertain": {
        "An uncertain value": "interval",
        "Segments and cardinalities": "segments cardinality branch-per-segment",
        "The objective": "largest-ratio",
        "The pruning rules": "stop.support stop.purity",
        "The class of a leaf": "leaf-label",
    },
}


def choices(readings):
    """Each entry's title, and the rules that are its choice."""
    for entry in re.split(r"(?m)^#+ ", readings):
        if chosen := re.search(r"(?ms)^We chose$.*", entry):
            title, method = re.match(r"\[(.*)\]\((?:patents/)?([\w-]+)", entry).groups()
            listed = CHOSEN.get(method, {}).get(title, "").split()
            names = [
                name for name in re.findall(r"[\w-]+(?:\.[\w-]+)+", chosen[0]) if name in rules()
            ]
            found = [rules().get(f"{method}.{name}") or rules()[name] for name in listed + names]
            yield title, found


def stray_badges(page):
    """The formulas' badges, and the claims in prose, that no rule of their section has.

    Other badges, and tables, may speak of the rules of other sections.
    """
    for text in re.split(r"(?m)^## ", page):
        sections = [f"docs/{section}" for section in re.findall(r"::: rules (\S+)", text)]
        prose = re.sub(r"(?m)^\|.*", "", text)
        badges = {*re.findall(rf"\$\$ *{BADGE}", text), *{"claim"} & {*re.findall(BADGE, prose)}}
        known = {rule.standing for rule in rules().values() if rule.docs in sections}
        yield from ((sections[0], badge) for badge in sorted(badges - known) if sections)


def test_what_the_readings_page_lists_as_ours_is_no_claim():
    found = list(choices((ROOT / "docs/readings.md").read_text(encoding="utf-8")))
    assert found
    assert [title for title, chosen in found if not chosen] == [], "name these entries' rules"
    assert [rule.id for _, chosen in found for rule in chosen if rule.standing == "claim"] == []


def test_a_claim_holds_no_choice_of_ours():
    ours = re.compile(r"(?i)\b(we|ours|our (choice|extension|reading))\b")
    claims = [rule for rule in rules().values() if rule.standing == "claim"]
    assert [rule.id for rule in claims if ours.search(rule.statement)] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/patents/*.md")), ids=lambda path: path.stem)
def test_a_badge_in_a_chapter_is_that_of_a_rule_of_its_section(path):
    assert list(stray_badges(path.read_text(encoding="utf-8"))) == []


def test_each_kind_of_disagreement_is_seen():
    page = "[claim] [extension]\n$$ H $$ [reading]\n::: rules foundations/information.md#entropy"
    assert [badge for _, badge in stray_badges(page)] == ["claim", "reading"]
    entry = "### [A](patents/uncertain.md#b)\n\nWe chose\n: As in [rule:uncertain.stop.pure]."
    assert list(choices(entry)) == [("A", [rules()["uncertain.stop.pure"]])]
