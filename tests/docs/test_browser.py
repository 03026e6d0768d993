"""Every page in Chromium: no raw markup, overflow, overlap or outside request."""

from pathlib import Path

import pytest

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


def test_every_page(browser, site):
    page = browser.new_page(reduced_motion="reduce")
    requests, faults, widths = [], [], [1280, 390]
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    for path in sorted(set(site.rglob("*.html")) - {site / "404.html"}):
        page.goto(path.as_uri())
        page.evaluate("document.fonts.ready")
        for width in widths:
            page.set_viewport_size({"width": width, "height": 800})
            faults += [f"{path.name}, {width}: {f}" for f in page.evaluate(FAULTS, width > 1000)]
        widths.reverse()  # the next page starts at the width that it loads in
    assert faults == []
    assert [url for url in requests if not url.startswith((site.as_uri(), "data:"))] == []


@pytest.mark.parametrize(("scheme", "theme"), [("light", "default"), ("dark", "slate")])
def test_the_colours_follow_the_system(browser, site, scheme, theme):
    page = browser.new_page(color_scheme=scheme)
    page.goto((site / "changelog.html").as_uri())
    assert page.get_attribute("body", "data-md-color-scheme") == theme


def test_a_rule_is_one_click_from_its_cases(page, site):
    page.goto((site / "reference/rules.html").as_uri())
    cases = page.locator("details.cases").first
    assert not cases.get_by_role("link").first.is_visible()
    cases.locator("summary").click()
    name = cases.get_by_role("link").first.inner_text()
    cases.get_by_role("link").first.click()
    assert name in page.inner_text("details.case[open] > summary")


def test_each_kind_of_fault_is_seen(browser):
    page = browser.new_page(viewport={"width": 375, "height": 800})
    long = "x" * 200
    page.set_content(
        rf"<article><p>\frac</p><p style='margin-top: -2em'>{long}</p>"
        f"<pre><code style='display: block'>{long}</code></pre></article>"
    )
    kinds = {fault.partition(":")[0] for fault in page.evaluate(FAULTS, False)}
    assert kinds == {"raw markup", "the page scrolls sideways", "overflow", "overlap", "cut off"}


def test_the_maths_font_loads(browser, site):
    page = browser.new_page()
    page.goto((site / "foundations/information.html").as_uri())
    assert page.evaluate("document.fonts.load('1em \"STIX Two Math\"').then(f => f.length)") == 1
