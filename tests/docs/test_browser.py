"""Every page in Chromium: no raw markup, overflow, overlap or outside request."""

from pathlib import Path

import pytest

from docs.live.suite import case_anchor
from refimpl.conformance.cases import load_cases

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 375)])
def test_every_page(browser, site, scheme, width):
    page = browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    for path in sorted(set(site.rglob("*.html")) - {site / "404.html"}):
        page.goto(path.as_uri())
        page.evaluate("document.fonts.ready")
        faults += [f"{path.name}: {fault}" for fault in page.evaluate(FAULTS, width > 1000)]
    assert faults == []
    assert [url for url in requests if not url.startswith((site.as_uri(), "data:"))] == []
    theme = page.get_attribute("body", "data-md-color-scheme")
    assert theme == {"light": "default", "dark": "slate"}[scheme]


def test_each_kind_of_fault_is_seen(browser):
    page = browser.new_page(viewport={"width": 375, "height": 800})
    page.set_content(rf"<article><p>\frac</p><p style='margin-top: -2em'>{'x' * 200}</p></article>")
    kinds = {fault.partition(":")[0] for fault in page.evaluate(FAULTS, False)}
    assert kinds == {"raw markup", "the page scrolls sideways", "overflow", "overlap"}


def test_the_maths_font_loads(browser, site):
    page = browser.new_page()
    page.goto((site / "foundations/information.html").as_uri())
    assert page.evaluate("document.fonts.load('1em \"STIX Two Math\"').then(f => f.length)") == 1


def test_a_link_to_a_golden_case_opens_it(browser, site):
    case = next(case for case in load_cases() if case.name.startswith("uncertain/worked"))
    page = browser.new_page()
    page.goto(f"{(site / 'cases/uncertain.html').as_uri()}#{case_anchor(case)}")
    assert '"method": "uncertain"' in page.inner_text("details[open]")
