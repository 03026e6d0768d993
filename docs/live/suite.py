"""The register of rules, as the pages show it."""

import re
from functools import cache
from html import escape

from docs.live import DocsError
from docs.live.blocks import folded
from docs.live.search import anchor, unsearched
from refimpl.conformance.cases import GOLDEN, load_cases, rules, suite
from refimpl.core.errors import counted

STANDINGS = suite()["standings"]


@cache
def _cases():
    """Each case by its name, with its folder."""
    folders = sorted((GOLDEN / "cases").iterdir())
    return {case.name: (case, path.name) for path in folders for case in load_cases(path)}


def badge(name):
    """A standing, or for `rule:ID` the one that the register gives, with its meaning on hover."""
    standing, about = name, ""
    if name not in STANDINGS:
        if not (rule := rules().get(name.removeprefix("rule:"))):
            raise DocsError(f"there is no {name}")
        standing, about = rule.standing, f" Rule {rule.id}."
    title = escape(STANDINGS[standing] + about)
    return f'<span class="badge {standing}" title="{title}">{standing}</span>'


def cases_of(rule):
    """The cases designed for a rule or, if it has none of its own, those that depend on it."""
    depending = [case for case, _ in _cases().values() if rule.id in case.rules]
    return [case for case in depending if case.rules[0] == rule.id] or depending


def site_link(docs):
    """A `docs` value of the suite, as a link that works from any page."""
    return docs.removeprefix("docs")


def case_anchor(case):
    """The case's place on its page."""
    return case.name.replace("/", "--")


def case_address(case):
    """The case's page, which is that of its folder, and its place there."""
    _, folder = _cases()[case.name]
    return f"cases/{folder}.md#{case_anchor(case)}"


def case_link(case):
    """A link that opens the case."""
    return f"[{case.name.partition('/')[2]}](/{case_address(case)})"


def literal(text):
    """Plain text, safe to put in Markdown."""
    return re.sub(r"[\\`*_\[\]$|]", lambda mark: f"&#{ord(mark[0])};", escape(text, quote=False))


def section_rules(section):
    """The rules whose docs link is this section, with their golden cases."""
    found = [rule for rule in rules().values() if rule.docs == f"docs/{section}"]
    if not found:
        raise DocsError(f"no rule links to docs/{section}")
    items = [
        f"- [{rule.standing}] {literal(rule.statement)} "
        f"[`{rule.id}`](/reference/rules.md#{rule.id}) {case_list(cases_of(rule))}"
        for rule in found
    ]
    cases = {case.name for rule in found for case in cases_of(rule)}
    title = f"{counted(len(found), 'rule')} and {counted(len(cases), 'golden case')}"
    return unsearched(folded("rules", title, "\n".join(items)))


def rule_index(method):
    """Every rule of a method, with its id as its anchor and as the link to its section."""
    items = [
        f"- {anchor(rule.id, [rule.id], 'Rule', rule.statement)}"
        f"[`{rule.id}`]({site_link(rule.docs)}) [{rule.standing}]{_claim(rule)}<br>"
        f"{literal(rule.statement)} {case_list(cases_of(rule))}"
        for rule in rules().values()
        if rule.method == method
    ]
    if not items:
        raise DocsError(f"there are no rules for {method}")
    return unsearched("\n".join(items), style="index")


def _claim(rule):
    return f" <small>under claim {rule.claim}</small>" if rule.claim else ""


def case_list(cases):
    """A count of cases, which a click unfolds into links."""
    return (
        f'<details class="cases"><summary>{counted(len(cases), "case")}</summary>'
        f"{' · '.join(map(case_link, cases))}</details>"
    )
