"""Examples that need more than Python. The build shows their written output; a test runs them.

`python -m docs.live.recorded PAGE` runs a page, and writes their real output into it.
"""

import os
import shutil
import sys
import textwrap
from pathlib import Path

from docs.live.blocks import FENCE, Block
from docs.live.session import Session
from docs.live.transcripts import as_text


def missing(block):
    """What the block `needs` and this machine lacks: programs, and in capitals, variables."""
    return [
        need
        for need in block.needs
        if not (os.environ.get(need) if need.isupper() else shutil.which(need))
    ]


def record(text):
    """The page with the real output in each block that `needs` only what this machine has.

    Output that is right stays as it is written, `...` and all.
    """

    def replay(match):
        block = Block.of(match)
        if missing(block):
            return match[0]
        transcript = session.play(block, mend=bool(block.needs))
        if not block.needs:
            return match[0]
        body = textwrap.indent(as_text(block.language, transcript), match["indent"])
        return text[match.start() : match.start("body")] + body + match["indent"] + match["ticks"]

    with Session() as session:
        return FENCE.sub(replay, text)


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]):
        text = page.read_text(encoding="utf-8")
        page.write_text(record(text), encoding="utf-8")
        for need in {need for match in FENCE.finditer(text) for need in missing(Block.of(match))}:
            print(f"{page}: the examples that need {need} were not run", file=sys.stderr)
