"""The HTML report and the pictures, in Chromium."""

from pathlib import Path

import pytest

from refimpl import fit, intervals_svg, neighbours_svg, to_html, to_svg
from tests.explain.models import LABELS, MARKUP, PUMP, awkward, clinic, raising, toy
from tests.tables import table

MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")
OPEN = "section:visible"


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report from a file. It must ask for nothing else, and raise no error."""
    address, complaints, pages = (tmp_path / "report.html").as_uri(), [], []

    def visit(html, fragment="", **options):
        (tmp_path / "report.html").write_text(html, encoding="utf-8")
        pages.append(page := browser.new_page(**options))
        page.on("request", lambda each: each.url == address or complaints.append(each.url))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address + fragment)
        return page

    yield visit
    for page in pages:
        page.close()
    assert complaints == []


def opened(page, name):
    """The text of the section, once it is the only one that shows."""
    page.wait_for_selector(f'[id="{name}"]:visible')
    return page.locator(OPEN).inner_text()


def test_a_click_on_a_node_opens_its_derivation(visit):
    page = visit(to_html(clinic()))
    assert "Step 1: the costs" in opened(page, "overview")
    page.locator("#tree text", has_text="crp?").click()
    assert "crp wins with the largest f: 0.2776" in opened(page, "node-2")
    assert page.locator("#tree [aria-current]").get_attribute("href") == "#node-2"
    page.focus('#tree a[href="#node-6"]')
    page.keyboard.press("Enter")
    assert "No training row" in opened(page, "node-6")
    page.go_back()
    assert "fever = yes" in opened(page, "node-2")


def test_a_node_that_pruning_removed_is_a_click_away(visit):
    page = visit(to_html(raising()), "#node-0")
    page.get_by_text("0.1: p (removed)").click()
    assert "a0 and a2 tie exactly" in opened(page, "node-0.1")
    assert page.locator("#tree [aria-current]").get_attribute("href") == "#node-0"


def test_a_query_lights_its_way(visit):
    page = visit(to_html(toy("case-based"), query=PUMP))
    assert "c8 · 0.0776" in opened(page, "query")
    lit = [link.get_attribute("href") for link in page.locator("#tree .lit").all()]
    assert lit == ["#node-0", "#node-2", "#node-3", "#node-5"]


def test_without_scripts_every_section_shows(visit):
    page = visit(to_html(clinic()), java_script_enabled=False)
    assert page.locator(f"{OPEN} h2").count() == 8


@pytest.mark.parametrize(("scheme", "ink"), [("light", "31, 35, 40"), ("dark", "230, 237, 243")])
def test_users_text_stays_text_on_a_phone(visit, scheme, ink):
    html = to_html(awkward("case-based"), query={})
    page = visit(html, color_scheme=scheme, viewport={"width": 360, "height": 700})
    assert MARKUP in page.title()
    assert f"{MARKUP} = ?" in opened(page, "query")
    assert page.locator("b, body script").count() == 0
    assert (
        page.evaluate("[...document.querySelectorAll('html, main')].map(e => e.scrollWidth)")
        == [360] * 2
    )
    assert page.evaluate("getComputedStyle(document.querySelector('text')).fill") == f"rgb({ink})"


def test_every_label_fits(visit):
    letters = [chr(code) * 9 for code in range(33, 127)] + ["Щ" * 9, "ж" * 9, "é" * 9, "한" * 9]
    wide = fit(
        "uncertain", table("u", [[(10**9 + i, 10**9 + 2 * i), "AB"[i % 2]] for i in range(99)])
    )
    crowd = fit("case-based", table("x", [[i, "AB"[i % 2]] for i in range(40)]), min_cases=99)
    pictures = [
        to_svg(model, width)
        for model in (awkward("cost-sensitive"), awkward("c45", letters), clinic(min_support="1/3"))
        for width in (200, 10**5)
    ]
    pictures += [intervals_svg(model) for model in (toy("uncertain"), awkward("uncertain"), wide)]
    pictures += [neighbours_svg(awkward("case-based"), {}), neighbours_svg(crowd, [7])]
    page = visit(f'<meta charset="utf-8">{"".join(pictures)}')
    assert LABELS[1] in page.inner_text("body")
    assert page.evaluate(MISFITS) == []
    page.evaluate("document.querySelector('svg').setAttribute('font-size', 30)")
    assert {fault.partition(":")[0] for fault in page.evaluate(MISFITS)} == {"outside", "overlap"}
