"""The register of rules, as the pages show it."""

import re
from functools import cache
from html import escape
from itertools import chain

from docs.live import DocsError
from docs.live.blocks import folded
from docs.live.show import table
from refimpl.conformance.cases import GOLDEN, load_cases, rules, suite
from refimpl.read.sheet import counted

STANDINGS = suite()["standings"]


@cache
def _cases_by_folder():
    return {path.name: load_cases(path) for path in sorted((GOLDEN / "cases").iterdir())}


def badge(standing):
    """A standing, with its meaning on hover."""
    return f'<span class="badge {standing}" title="{escape(STANDINGS[standing])}">{standing}</span>'


def cases_of(rule):
    """The cases designed for a rule or, if it has none of its own, those that depend on it."""
    depending = [case for case in chain(*_cases_by_folder().values()) if rule.id in case.rules]
    return [case for case in depending if case.rules[0] == rule.id] or depending


def site_link(docs):
    """A `docs` value of the suite, as a link that works from any page."""
    return docs.removeprefix("docs")


def case_anchor(case):
    """The case's place on its page."""
    return case.name.replace("/", "--")


def case_address(case):
    """The case's page, which is that of its folder, and its place there."""
    folder = next(name for name, cases in _cases_by_folder().items() if case in cases)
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
        f"- [{rule.standing}] {literal(rule.statement)}<br>"
        f"<small>{' · '.join([f'`{rule.id}`', *map(case_link, cases_of(rule))])}</small>"
        for rule in found
    ]
    cases = {case.name for rule in found for case in cases_of(rule)}
    title = f"{counted(len(found), 'rule')} and {counted(len(cases), 'golden case')}"
    return folded("rules", title, "\n".join(items))


def rule_index(method):
    """Every rule of a method, each linked to its section."""
    rows = [
        (
            f"[{rule.standing}]",
            f"{literal(rule.statement)}<br><small>[`{rule.id}`]({site_link(rule.docs)})</small>",
        )
        for rule in rules().values()
        if rule.method == method
    ]
    if not rows:
        raise DocsError(f"there are no rules for {method}")
    return table(["Standing", "Rule"], rows)
