"""The extension makes what a page asks for, and fails the build when a page is wrong."""

import re
from html import unescape

import pytest

markdown = pytest.importorskip("markdown", reason="the docs extra is not installed")
pytest.importorskip("math_core", reason="the docs extra is not installed")

from docs.live import DocsError  # noqa: E402


def html(text):
    extensions = ["admonition", "tables", "pymdownx.superfences", "docs.live.extension"]
    return markdown.markdown(text, extensions=extensions)


def words(text):
    return unescape(re.sub("<[^>]+>", "", html(text)))


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```python\n1 / 0\n```", "ZeroDivisionError"),
        ("[a link](#nowhere)", "no such anchor"),
    ],
    ids=["failing example", "broken link"],
)
def test_a_wrong_page_fails_the_build(build_page, page, complaint):
    done, _ = build_page(page)
    assert done.returncode != 0
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        (r"$$ \farc{1}{2} $$", "bad LaTeX"),
        ("It is [rule:shared.nothing].", "there is no rule:shared.nothing"),
        (r"An inline $\alhpa$.", "bad LaTeX"),
        (r"$$ \begin{aligned} a \\[1ex] b \end{aligned} $$", "takes no length"),
        ("::: source refimpl/core/tree.py Node.fly", "does not define Node.fly"),
        ("::: file refimpl/nothing.py", "there is no file"),
        ("::: sauce refimpl/core/tree.py Node", "unknown directive"),
        ("::: rules foundations/c45.md#nowhere", "no rule links"),
        ("::: api fly", "refimpl has no fly"),
        ("::: picture 'text' | Caption", "is no SVG"),
        ("It is {{ unknown }}.", "NameError"),
        ("```console\n$ false\n```", "exits 1, not 0"),
        ("```console exit=2\n$ true\n```", "exits 0, not 2"),
        ("```console\n$ echo one\ntwo\n```", "but the page shows"),
        ("```console\necho one\n```", "must start with"),
        ("```pycon\n>>> 1 + 1\n3\n```", "but the page shows"),
        ("```pycon\n>>> x = 1\n1\n```", "but the page shows"),
        ("```pycon\n>>> 1 / 0\n```", "ZeroDivisionError"),
        ("```pycon\n>>> 1 / 0\nTraceback (most recent call last):\n...\nKeyError\n```", "shows"),
    ],
)
def test_other_faults_are_named(page, complaint):
    with pytest.raises(DocsError, match=complaint):
        html(page)


def test_formulas_become_mathml_with_their_badges():
    page = html("Let $a_i * b_i$ be.\n\n$$ \\frac{1}{ {{ 1 + 1 }} } $$ [reading]")
    assert page.count("<math") == 2
    assert "<mfrac><mn>1</mn><mn>2</mn></mfrac>" in page
    assert '<span class="badge reading"' in page


def test_a_badge_that_names_a_rule_has_its_standing():
    page = html("So [rule:cost-sensitive.stop.pure].\n\n$$ H $$ [rule:shared.entropy]")
    assert re.findall(r'class="badge (\w+)"', page) == ["claim", "standard"]


@pytest.mark.parametrize(
    "page", ["It costs $5, or $6.", "`$x$ [claim]`", "[claim](a.md)", "```sh\n$x$ {{ y }}\n```"]
)
def test_prices_code_and_links_are_left_alone(page):
    assert "<math" not in html(page)
    assert "badge" not in html(page)


def test_a_listing_is_just_the_named_definition():
    listing = words("::: source refimpl/core/tree.py Node.weight")
    assert "@cached_property\ndef weight(self)" in listing
    assert listing.count("def ") == 1


def test_examples_share_a_namespace_and_a_folder():
    page = words(
        "```csv file=n.txt\n20\n```\n\n"
        "!!! note\n\n    ```python\n    n = int(open('n.txt').read())\n"
        "    print(n + 1)\n    ```\n\n"
        "```python render\nprint(f'**{n + 2}**')\n```\n\n"
        "Then {{ n + 3 }}.\n\n"
        "```console\n$ expr $(cat n.txt) + 4\n```"
    )
    assert re.findall(r"2\d", page) == ["20", "21", "22", "23", "24"]
    assert "**" not in page


def test_a_number_is_a_fraction_only_when_it_is_exactly_one():
    page = words(
        "```python render\nfrom refimpl.core.information import entropy\n```\n"
        "{{ entropy([1, 1, 2]) }} {{ entropy([5, 9]) }} {{ entropy([10**6, 10**6 + 1]) }}"
    )
    assert page == "3/2 0.940 1.000"


def test_a_prompt_example_is_filled_in_and_shares_the_namespace():
    page = """\
```python render
n = 20
```

```pycon
>>> def more(k):  # than n
...     return n + k
>>> more(1)

>>> list(range(more(2)))
[0, 1, ..., 21]
>>> more("<b>")
Traceback (most recent call last):
  ...
TypeError: unsupported ...
```

Then {{ more(3) }}.
"""
    shown = page.split("```")[3].removeprefix("pycon\n").replace("more(1)\n", "more(1)\n21\n")
    assert words(page) == shown + "\nThen 23."


def test_an_example_that_needs_a_program_is_shown_as_written():
    assert words("```console needs=node\n$ false\nwritten\n```") == "$ false\nwritten\n"
