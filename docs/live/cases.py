"""The golden cases, laid out to be read."""

import json
import re
import textwrap
from html import escape

from docs.live import ROOT, DocsError
from docs.live.search import anchor
from docs.live.suite import case_anchor, literal
from refimpl.conformance.cases import GOLDEN, load_cases, rules


def catalogue(folder):
    """Every case in one folder of golden/cases, the worked examples first."""
    paths = sorted((GOLDEN / "cases" / folder).glob("*.json"))
    if not paths:
        raise DocsError(f"there are no cases in golden/cases/{folder}")
    return "\n\n".join(map(_file, sorted(paths, key=_place)))


def _place(path):
    """After the worked examples, the files follow the order of the rules."""
    return path.stem != "worked", list(rules()).index(load_cases(path)[0].rules[0])


def _file(path):
    text = path.read_text(encoding="utf-8")
    title = re.sub("(?<!pre)(?<!post)(?<!tie)-", " ", path.stem).replace(
        "worked", "worked examples"
    )
    about = f"From `{path.relative_to(ROOT).as_posix()}`."
    parts = zip(load_cases(path), _values(text, "request"), _values(text, "expected"), strict=True)
    return "\n\n".join([f"## {title.capitalize()}", about, *(_case(*each) for each in parts)])


def _values(text, field):
    """Each case's value of this field, as the file lays it out."""
    for match in re.finditer(f'(?m)^( +)"{field}": ', text):
        _, end = json.JSONDecoder().raw_decode(text, match.end())
        yield textwrap.dedent(match[1] + text[match.end() : end])


def _case(case, request, expected):
    """JSON goes unhighlighted, which keeps a page of a hundred cases small."""
    links = " · ".join(f"[`{name}`](/reference/rules.md#{name})" for name in case.rules)
    standings = " ".join(f"[{standing}]" for standing in case.standing)
    working = "\n".join(f"1. {literal(line)}" for line in case.working)
    names = [case.name, case.name.partition("/")[2]]
    one_line = json.dumps(case.request, ensure_ascii=False, separators=(",", ":"))
    return (
        f'<details class="case" data-search-exclude markdown>\n'
        f"<summary>{anchor(case_anchor(case), names, 'Golden case', case.catches)}"
        f"<code>{case.name}</code> <span>{escape(case.catches)}</span></summary>\n\n"
        f"{standings} Tier `{case.tier}`.<br><small>{links}</small>\n\n"
        f"{_listing('Request, copied as one line for solve', request, one_line)}\n\n"
        f"{working}\n\n{_listing('Expected', expected)}\n\n"
        "</details>"
    )


def _listing(title, text, copied=""):
    copy = f' data-copy="{escape(copied)}"' if copied else ""
    return (
        f'<div class="highlight"{copy}><span class="filename">{title}</span>'
        f"<pre><code>{escape(text, quote=False)}</code></pre></div>"
    )
