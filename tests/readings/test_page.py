"""The readings page is complete, and its figures are current."""

import json
import re

from refimpl.readings import names
from tests.readings.effects import FIGURES, on_golden_cases, on_real_data


def test_every_named_reading_is_on_the_page_once():
    page = FIGURES.with_suffix(".md").read_text(encoding="utf-8")
    assert sorted(" ".join(re.findall(r"(?m)^::: readings (.*)", page)).split()) == names()


def test_the_golden_figures_are_current():
    figures = json.loads(FIGURES.read_text(encoding="utf-8"))
    assert figures["golden"] == on_golden_cases(), "run `python -m tests.readings`"
    assert sorted(figures["real"]) == names()


def test_one_set_gives_its_recorded_figures(public_data):
    recorded = json.loads(FIGURES.read_text(encoding="utf-8"))["real"]
    measured = on_real_data(public_data, {"cost-sensitive": ["costs/hepatitis"]})
    assert measured
    for name, figures in measured.items():
        assert figures["hepatitis"] == recorded[name]["hepatitis"], name
