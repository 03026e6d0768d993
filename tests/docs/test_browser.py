"""Every page in Chromium: no raw markup, overflow, overlap or outside request."""

from pathlib import Path

import pytest

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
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
