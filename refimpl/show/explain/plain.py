"""An explanation as text for a terminal."""

import re
from collections.abc import Iterable, Iterator

from refimpl.show.explain.document import Block, Grid, Heading, Paragraph, Section, Working
from refimpl.show.terminal import pad, printable, width

COLUMNS = 80
_BETWEEN_WORDS = re.compile(r"(?<![=≈≤≥<>×/−+]) (?![=≈≤≥<>×/−+] )")
"""A space at which a line may break: not one beside an operator."""


def render_sections(sections: Iterable[Section]) -> str:
    """The sections, each under a ruled title."""
    parts = []
    for title, blocks in sections:
        lines = list(_wrapped(title))
        parts.append("\n".join([*lines, "═" * max(map(width, lines)), render(blocks)]))
    return "\n\n\n".join(parts)


def render(blocks: Iterable[Block]) -> str:
    """The blocks, without any pictures."""
    return "\n\n".join(text for block in blocks if (text := "\n".join(_lines(block))))


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        yield f"» {printable(block.text)}"
    elif isinstance(block, Paragraph):
        yield from _wrapped(f"{block.text} [{block.standing}]" if block.standing else block.text)
    elif isinstance(block, Working):
        yield from (f"  {printable(line)}" for line in block.lines)
    elif isinstance(block, Grid):
        yield from _grid(block)


def _wrapped(text: str) -> Iterator[str]:
    line, *words = _BETWEEN_WORDS.split(printable(text))
    used = width(line)
    for word in words:
        used += 1 + (size := width(word))
        if used > COLUMNS:
            yield line
            line, used = word, size
        else:
            line += f" {word}"
    yield line


def _grid(grid: Grid) -> Iterator[str]:
    rows = [list(map(printable, row)) for row in (grid.header, *grid.rows)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["─" * each for each in widths])
    for position, row in enumerate(rows, -2):
        mark = "▸ " if position == grid.marked else "  "
        yield (mark + "  ".join(map(pad, row, widths))).rstrip()
