"""The README's examples run, and print what it shows. Its `sh` blocks are set-up, and do not."""

import re

from docs.live import ROOT
from docs.live.blocks import blocks
from docs.live.recorded import missing
from docs.live.session import Session

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_examples_run_and_print_what_is_shown():
    found = blocks(README)
    assert "console" in {block.language for block in found}
    with Session() as session:
        for block in found:
            if not missing(block):
                session.play(block)


def test_links_lead_to_files():
    paths = re.findall(r"\]\((?!https?:)([^)#]+)", README)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
