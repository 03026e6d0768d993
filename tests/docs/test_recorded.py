"""Output that is written into a page, because the build does not run its example, is real."""

import pytest

from docs.live import ROOT
from docs.live.blocks import blocks
from docs.live.recorded import missing, record

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted(ROOT.glob("docs/**/*.md"))
    if any(block.needs for block in blocks(path.read_text(encoding="utf-8")))
}


@pytest.mark.parametrize("name", PAGES)
def test_written_output_is_that_of_a_real_run(name):
    assert record(PAGES[name]) == PAGES[name], f"run `python -m docs.live.recorded {name}`"
    if lacking := {need for block in blocks(PAGES[name]) for need in missing(block)}:
        pytest.skip(f"the examples that need {', '.join(sorted(lacking))} were not run")


@pytest.mark.parametrize(
    ("needs", "written", "recorded"),
    [
        ("bash", "", "one two\n"),
        ("bash,PATH", "three\n", "one two\n"),
        ("bash", "one ...\n", "one ...\n"),
        ("bash,no-such-program", "three\n", "three\n"),
        ("NO_SUCH_VARIABLE", "three\n", "three\n"),
    ],
)
def test_only_output_that_is_known_to_be_wrong_is_replaced(needs, written, recorded):
    page = f"```text file=a\none two\n```\n\n```console needs={needs}\n$ cat a\n{{}}```\n"
    assert record(page.format(written)) == page.format(recorded)
