"""A reader who types a chapter's examples gets its results: none leans on hidden code."""

import re

import pytest

from docs.live import ROOT
from docs.live.blocks import blocks
from docs.live.listings import untyped
from docs.live.session import Session

CHAPTERS = sorted([*ROOT.glob("docs/foundations/*.md"), *ROOT.glob("docs/patents/*.md")])


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_the_examples_run_at_a_fresh_prompt(path):
    found = blocks(path.read_text(encoding="utf-8"))
    shown = [b for b in found if b.language != "console" and "render" not in b.options]
    assert "pycon" in {block.language for block in shown}
    assert not re.search(r"refimpl\.(fast|core\.table)", "".join(block.body for block in shown))
    with Session() as session:
        session.names.clear()
        for block in shown:
            session.play(block)


def test_a_listing_loses_its_annotations_and_nothing_else():
    typed = """\
def outer(
    β: Rational, *, rule: str = "any"
) -> list[int]:
    # Why.
    δ: dict[str, int] = {"a": 1}  # How.

    def inner(x: int) -> int:  # S1
        return x[1:2]"""
    plain = """\
def outer(β, *, rule="any"):
    # Why.
    δ = {"a": 1}  # How.

    def inner(x):  # S1
        return x[1:2]"""
    assert untyped(typed) == plain
    assert untyped("class Row:\n    weight: int = 1") == "class Row:\n    weight: int = 1"
