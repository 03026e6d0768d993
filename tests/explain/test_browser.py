"""The HTML report and the pictures, in Chromium."""

from pathlib import Path

import pytest

from refimpl import fit, intervals_svg, neighbours_svg, to_html, to_svg
from tests.explain.models import (
    LABELS,
    MARKUP,
    PUMP,
    awkward,
    clinic,
    loans,
    raising,
    temperatures,
    toy,
)
from tests.tables import table

MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")
OPEN = "section:visible"
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
TOO_WIDE = """() => [...document.querySelectorAll("html, #tree, main, figure")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.innerText)"""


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


def in_view(locator):
    """Whether all of the element is on the screen."""
    box, size = locator.bounding_box(), locator.page.viewport_size
    ends = box["x"] + box["width"] - size["width"], box["y"] + box["height"] - size["height"]
    return min(box["x"], box["y"]) > -1 and max(ends) < 1


def deepest(model):
    """The numbers of the nodes on the way to the deepest leaf that has rows."""
    numbers = {node: number for number, node in enumerate(model.tree.walk())}

    def way(node):
        below = [way(child) for child in node.children if any(child.counts)]
        return [numbers[node], *max(below, key=len, default=[])]

    return way(model.tree)


def test_a_click_on_a_node_opens_its_derivation(visit):
    page = visit(to_html(clinic()))
    assert "Step 1: the costs" in opened(page, "overview")
    page.locator("#tree b", has_text="crp?").click()
    assert "crp wins with the largest f: 0.2776" in opened(page, "node-2")
    assert page.locator("#tree [aria-current]").get_attribute("href") == "#node-2"
    page.click("#at-1")
    assert "all of one class" in opened(page, "node-1")
    page.go_back()
    assert "fever = yes" in opened(page, "node-2")


@pytest.mark.parametrize("screen", [DESK, PHONE])
def test_a_large_tree_opens_on_its_top_levels(visit, screen):
    model = loans()
    page = visit(to_html(model, name="loans.csv"), viewport=screen)
    size = len(list(model.tree.walk()))
    assert size > 100
    assert f"loans.csv · 700 rows · {size} nodes" in page.inner_text("header")
    top = page.locator("#at-0 + details > div > a").all()
    assert len(top) == 4
    assert all(map(in_view, top))
    shown = page.locator("#tree a:visible").count()
    page.locator("#tree details:not([open]) > summary:visible").first.click()
    assert shown < page.locator("#tree a:visible").count() < 30
    page.get_by_text("Unfold all").click()
    assert page.locator("#tree a:visible").count() == sum(any(n.counts) for n in model.tree.walk())


def test_the_tests_that_a_tree_orders_come_first(visit):
    page = visit(to_html(clinic()), viewport=DESK)
    assert "which cost a training row 6 on average. It never orders scan" in opened(
        page, "overview"
    )
    dearest = page.locator("#overview tbody tr").first
    assert dearest.inner_text().split() == ["crp", "10", "50%", "5", "2"]
    assert in_view(dearest)
    assert "tests total 11" in page.inner_text("#at-4")
    dearest.locator("a").click()
    assert "It splits on crp" in opened(page, "node-2")


@pytest.mark.parametrize("screen", [DESK, PHONE])
def test_a_deep_node_has_its_whole_way_and_a_way_up(visit, screen):
    model = loans()
    way = deepest(model)
    page = visit(to_html(model), f"#node-{way[-1]}", viewport=screen)
    assert len(way) > 8
    assert "…" not in opened(page, f"node-{way[-1]}").partition("Up to")[0]
    links = page.locator(f"{OPEN} .way a").all()
    assert [link.get_attribute("href") for link in links] == [f"#node-{n}" for n in way]
    assert all(map(in_view, links))
    marked = """() => [...document.querySelectorAll("#tree a")].filter((a) => a.checkVisibility()
        && getComputedStyle(a).backgroundColor != "rgba(0, 0, 0, 0)").map((a) => a.id)"""
    assert page.evaluate(marked) == [f"at-{n}" for n in way]
    page.get_by_role("link", name="Up to node").click()
    opened(page, f"node-{way[-2]}")
    page.get_by_role("link", name="Show in the tree").click()
    page.wait_for_selector(f"#at-{way[-2]}:focus")
    assert in_view(page.locator(":focus"))


def test_what_pruning_removed_is_drawn_under_the_verdict(visit):
    page = visit(to_html(loans()), viewport=DESK)
    assert "What pruning removed" in opened(page, "overview")
    row = page.locator("#overview tbody tr", has_text="a leaf").first
    number, count = row.inner_text().split()[:2]
    row.locator("a").click()
    assert opened(page, f"node-{number}")
    verdict, drawing = page.locator(f"{OPEN} .verdict"), page.locator(f"{OPEN} .tree")
    assert verdict.inner_text().startswith("Pruning made it a leaf")
    assert in_view(verdict)
    assert in_view(drawing.locator("a").nth(1))
    assert int(count) / 2 < drawing.locator("a").count() <= int(count) + 1
    drawing.locator("a").nth(1).click()
    assert "Pruning later removed this node" in opened(page, f"node-{number}.1")
    assert page.locator("#tree [aria-current]").get_attribute("id") == f"at-{number}"


def test_a_raised_branch_is_a_click_away(visit):
    page = visit(to_html(raising()), "#node-0")
    page.get_by_text("↓ 0.1: a1 = p").click()
    assert "a0 and a2 tie exactly" in opened(page, "node-0.1")


@pytest.mark.parametrize("screen", [DESK, PHONE])
def test_the_scores_have_their_deciding_column_in_view_a_key_and_a_reason(visit, screen):
    page = visit(to_html(loans("cost-sensitive"), depth=0), "#node-0", viewport=screen)
    assert "account_status_0 wins with the largest f: " in opened(page, "node-0")
    scores = page.locator(f"{OPEN} figure").first
    assert "g: average gain; T: standardized test cost" in scores.locator("figcaption").inner_text()
    assert in_view(scores.locator('.winner [data-column="f"]'))


def test_an_interval_picture_labels_its_cuts_and_explains_its_strip(visit):
    model = temperatures()
    page = visit(to_html(model), "#node-0")
    opened(page, "node-0")
    picture = page.locator(f"{OPEN} svg")
    assert "each class's share of the mass" in " ".join(picture.locator("text").all_text_contents())
    lines = picture.locator("path[stroke-dasharray]").all()
    assert len(lines) == len(model.tree.split.cuts) == 2
    for line, cut in zip(lines, model.tree.split.cuts, strict=True):
        x, top = line.bounding_box()["x"], line.bounding_box()["y"]
        boxes = [(t, t.bounding_box()) for t in picture.locator("text").all()]
        (label,) = [t for t, b in boxes if b["x"] < x < b["x"] + b["width"] and b["y"] < top]
        assert float(label.text_content()) == pytest.approx(float(cut), abs=0.01)


def test_enter_moves_the_focus_to_the_reasons(visit):
    page = visit(to_html(loans()))
    page.focus("#at-1")
    page.keyboard.press("Enter")
    page.wait_for_selector("#node-1:focus")
    page.keyboard.press("Tab")
    assert page.inner_text(":focus") == "the root"


def test_a_querys_way_is_in_view_with_links(visit):
    model = loans()
    query = max((model.table.cells(i)[:-1] for i in range(700)), key=lambda q: depth(model, q))
    page = visit(to_html(model, query=query), viewport=DESK)
    assert "missing" not in opened(page, "query")
    reached = page.locator("#tree .reached:visible").all()
    assert len(reached) == depth(model, query) + 1 > 8
    assert in_view(reached[-1])
    assert "all of the query" in reached[-1].inner_text()
    links = page.locator("#query a").all()
    assert [a.get_attribute("href") for a in links] == [a.get_attribute("href") for a in reached]
    assert all(map(in_view, links))


def test_the_way_to_a_node_stands_out_from_a_querys(visit):
    page = visit(to_html(toy("c45"), query={}), "#node-5")
    fill = "(row) => getComputedStyle(row).backgroundColor"
    assert page.locator("#at-0").evaluate(fill) != page.locator("#at-2").evaluate(fill)


def depth(model, query):
    return len(model.predict(query).arrivals[0].path)


def test_a_querys_neighbours_are_drawn(visit):
    page = visit(to_html(toy("case-based"), query=PUMP))
    assert "c8 · 0.0776" in opened(page, "query")
    reached = [link.get_attribute("id") for link in page.locator("#tree .reached").all()]
    assert reached == ["at-0", "at-2", "at-3", "at-5"]


@pytest.mark.parametrize("medium", ["phone", "paper"])
@pytest.mark.parametrize("method", ["c45", "cost-sensitive", "case-based", "uncertain"])
def test_nothing_runs_off_the_edge(visit, method, medium):
    chinese = [f"轴承温度{'非常' * 9}{word}{'并且持续上升' * 3}" for word in "高低中"]
    for model in (loans(method), awkward(method, chinese, 4)):
        html = to_html(model, depth=2 if medium == "paper" else 3, query={})
        page = visit(html, viewport=PHONE if medium == "phone" else {"width": 700, "height": 990})
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        if medium == "paper":
            page.emulate_media(media="print")
            assert page.evaluate("all('section, #tree a').every((e) => e.checkVisibility())")
        else:
            page.evaluate("all('section').forEach((each) => each.className = 'open'), fitTables()")
        assert page.evaluate(TOO_WIDE) == []
    assert all(label in page.inner_text("#tree .tree") for label in chinese)


def test_without_scripts_every_section_shows(visit):
    page = visit(to_html(clinic()), java_script_enabled=False)
    assert page.locator(f"{OPEN} h2").count() == 8


@pytest.mark.parametrize(("scheme", "ink"), [("light", "31, 35, 40"), ("dark", "230, 237, 243")])
def test_users_text_stays_text_on_a_phone(visit, scheme, ink):
    html = to_html(awkward("case-based"), query={})
    page = visit(html, color_scheme=scheme, viewport={"width": 360, "height": 700})
    assert MARKUP in page.title()
    assert f"the model: {MARKUP} and" in opened(page, "query")
    assert page.locator("main b:not(.tree *), body script").count() == 0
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
    pictures += [intervals_svg(temperatures(merge=merge)) for merge in ("1/4", 0)]
    pictures += [neighbours_svg(awkward("case-based"), {}), neighbours_svg(crowd, [7])]
    page = visit(f'<meta charset="utf-8">{"".join(pictures)}')
    assert LABELS[1] in page.inner_text("body")
    assert page.evaluate(MISFITS) == []
    page.evaluate("document.querySelector('svg').setAttribute('font-size', 30)")
    assert {fault.partition(":")[0] for fault in page.evaluate(MISFITS)} == {"outside", "overlap"}
