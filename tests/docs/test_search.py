"""Search, in the site as it is opened from the disk with no network."""

import pytest

from docs.live.suite import case_address
from refimpl.cli.main import COMMANDS, command_parser
from refimpl.conformance.cases import load_cases, rules

CASE = next(case for case in load_cases() if case.name.startswith("uncertain/worked"))

# The place of each query's first result, asked of the search itself without the theme's box.
FIRST_PLACES = """async (queries) => {
  const worker = new Worker();
  const ask = (type, data) => new Promise((resolve) => {
    worker.addEventListener("message", (event) => resolve(event.data.data), { once: true });
    worker.postMessage({ type, data });
  });
  await ask(0, __index);
  const answers = [];
  worker.reply = (type, data) => answers.push(data.items[0]?.[0].location);
  for (const data of queries) worker.postMessage({ type: 2, data });
  return answers;
}"""


def search(page, site, query):
    page.goto((site / "reference/files.html").as_uri())
    button = page.locator(".md-header__button[for=__search]")
    (button if button.is_visible() else page.locator("[name=query]")).click()
    page.keyboard.insert_text(query)  # as a paste does, with no key
    return page.locator(".md-search-result__link").first


@pytest.fixture(scope="module")
def first_places(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    page.add_script_tag(url="search/search_index.js")
    return lambda queries: dict(zip(queries, page.evaluate(FIRST_PLACES, queries), strict=True))


@pytest.mark.parametrize("name", ["cost-sensitive.stop.support", CASE.name, "--valid-only"])
def test_a_click_on_the_first_result_lands_on_the_name(page, site, name):
    search(page, site, name).click()
    row = page.locator(":is(li, tr, details[open]):has(:target)")
    assert name in row.inner_text()
    page.wait_for_function(
        """() => {
          const top = document.querySelector(":target").getBoundingClientRect().top;
          return top >= document.querySelector("header").offsetHeight && top < innerHeight - 40;
        }"""
    )


def test_what_is_typed_stays_text(page, site):
    search(page, site, "<img src=x> (nonesuch[")
    page.get_by_text("No matching documents").wait_for()
    assert page.locator(".md-search-result img").count() == 0


def test_every_rule_and_case_is_the_first_result_for_its_name(first_places):
    places = {name: f"reference/rules.html#{name}" for name in rules()}
    places |= {case.name: case_address(case).replace(".md#", ".html#") for case in load_cases()}
    assert first_places(list(places)) == places


def test_every_option_is_the_first_result_for_its_flag(first_places):
    flags = {
        flag
        for command in COMMANDS
        for action in command_parser(command, "refimpl")._actions
        for flag in action.option_strings
        if flag.startswith("--") and flag != "--help"
    }
    found = first_places(sorted(flags))
    lost = [f for f in flags if not (found[f] or "").endswith((f, f.replace("--no-", "--")))]
    assert lost == []


def test_words_and_parts_of_names_are_found(first_places):
    places = {
        "Gain ratios": "foundations/information.html#gain-ratio",
        "cost-sensitive.stop.supp": "reference/rules.html#cost-sensitive.stop.support",
        "valid only": "reference/command-line.html#verify--valid-only",
        "max_test_cost": "reference/parameters.html#cost-sensitive--max-test-cost",
    }
    assert first_places(list(places)) == places
