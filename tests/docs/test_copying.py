"""What a reader copies from a listing is what can be pasted, on a desktop and on a phone."""

import json
import re
import subprocess
import sys
from html import unescape

import pytest

from docs.live import ROOT
from docs.live.suite import case_address
from refimpl.conformance.cases import load_cases

LISTINGS = """\
```console
$ echo '$ one' \\
    "<two>"
$ echo three
```

```pycon
>>> def double(n):
...     return 2 * n
>>> double(21)
```

```python
def long_enough_to_wrap_on_a_phone(first_parameter, second_parameter):

    return first_parameter + second_parameter
```
"""
COPIED = [
    "echo '$ one' \\\n    \"<two>\"\necho three",
    "def double(n):\n    return 2 * n\n\ndouble(21)",
    LISTINGS.split("```python\n")[1].removesuffix("\n```\n"),
]


def by_button(listing):
    listing.get_by_title("Copy to clipboard").click()
    return listing.evaluate("() => navigator.clipboard.readText()")


def by_selecting(listing, part="code"):
    listing.locator(part).last.select_text()
    listing.page.keyboard.press("ControlOrMeta+c")
    return listing.evaluate("() => navigator.clipboard.readText()").rstrip()


@pytest.fixture(scope="module")
def listings(build_page):
    done, folder = build_page(LISTINGS)
    assert done.returncode == 0, done.stderr
    return (folder / "index.html").as_uri()


def test_only_what_is_typed_is_copied(page, listings):
    page.goto(listings)
    found = page.locator(".highlight").all()
    assert list(map(by_button, found)) == COPIED
    assert list(map(by_selecting, found)) == COPIED
    assert by_selecting(found[1], ".go") == "42"


def test_a_long_line_wraps_to_the_right_of_its_own_indent(browser, listings):
    page = browser.new_page(viewport={"width": 320, "height": 800})
    page.goto(listings)
    first, *_, last = page.locator(".language-python .line").last.evaluate(
        """(line) => [...line.children].map((word) => word.getBoundingClientRect().toJSON())"""
    )
    assert last["top"] > first["top"]
    assert first["left"] < last["left"] < last["right"] <= 320


def test_a_copied_request_is_answered_by_solve(page, site):
    case = next(case for case in load_cases() if case.name.startswith("uncertain/worked"))
    page.goto(f"{site.as_uri()}/{case_address(case).replace('.md#', '.html#')}")
    request, expected = (page.locator("details[open] .highlight").nth(n) for n in (0, 1))
    assert request.locator(".line").count() > 1
    line = by_button(request)
    assert json.loads(by_button(expected)) == case.expected
    assert by_selecting(request) == line
    solve = [sys.executable, "-m", "refimpl", "solve"]
    answer = subprocess.check_output(solve, input=line, cwd=ROOT, encoding="utf-8")
    assert json.loads(answer) == case.expected


def test_every_request_is_copied_whole_on_one_line(site):
    pages = "".join(path.read_text(encoding="utf-8") for path in site.glob("cases/*.html"))
    lines = map(unescape, re.findall(r'data-copy="([^"\n]*)"', pages))
    assert sorted(json.dumps(json.loads(line)) for line in lines) == sorted(
        json.dumps(case.request) for case in load_cases()
    )
