"""The register of rules and the golden cases, as the pages show them."""

import json
import re
from functools import cache
from html import escape

from docs.live import ROOT, DocsError
from docs.live.blocks import folded
from docs.live.show import table

GOLDEN = ROOT / "golden"


def _load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@cache
def standings():
    """Each standing, and what it means."""
    return _load(GOLDEN / "suite.json")["standings"]


@cache
def all_rules():
    """The rules, in the register's order."""
    return _load(GOLDEN / "rules.json")["rules"]


@cache
def all_cases():
    """The cases, each with the `file` that holds it and the `page` that shows it."""
    return [
        case | {"file": path.relative_to(ROOT).as_posix(), "page": path.parent.name}
        for path in sorted(GOLDEN.glob("cases/*/*.json"))
        for case in _load(path)["cases"]
    ]


def cases_of(rule):
    """The cases designed for a rule or, if it has none of its own, those that depend on it."""
    depending = [case for case in all_cases() if rule["id"] in case["rules"]]
    return [case for case in depending if case["rules"][0] == rule["id"]] or depending


def site_link(docs):
    """A `docs` value of the suite, as a link that works from any page."""
    return docs.removeprefix("docs")


def case_anchor(case):
    """The case's place on its page."""
    return case["name"].replace("/", "--")


def case_link(case):
    """A link that opens the case."""
    return f"[{case['name'].partition('/')[2]}](/cases/{case['page']}.md#{case_anchor(case)})"


def literal(text):
    """Plain text, safe to put in Markdown."""
    return re.sub(r"[\\`*_\[\]$]", lambda mark: f"&#{ord(mark[0])};", escape(text, quote=False))


def rules(section):
    """The rules whose docs link is this section, with their golden cases."""
    found = [rule for rule in all_rules() if rule["docs"] == f"docs/{section}"]
    if not found:
        raise DocsError(f"no rule links to docs/{section}")
    items = [
        f"- [{rule['standing']}] {literal(rule['statement'])}<br>"
        f"<small>`{rule['id']}` · {' · '.join(map(case_link, cases_of(rule)))}</small>"
        for rule in found
    ]
    cases = {case["name"] for rule in found for case in cases_of(rule)}
    title = f"{counted(len(found), 'rule')}, {counted(len(cases), 'golden case')}"
    return folded("rules", title, "\n".join(items))


def rule_index(method):
    """Every rule of a method, each linked to its section."""
    rows = [
        (
            f"[{rule['standing']}]",
            f"{literal(rule['statement'])}<br>"
            f"<small>[`{rule['id']}`]({site_link(rule['docs'])})</small>",
        )
        for rule in all_rules()
        if rule["method"] == method
    ]
    return table(["Standing", "Rule"], rows)


def counted(count, noun):
    """So many of a thing."""
    return f"{count} {noun}{'s' * (count != 1)}"
