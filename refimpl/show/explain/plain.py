"""An explanation as text for a terminal."""

import re
from collections.abc import Iterable, Iterator

from refimpl.show.explain import document
from refimpl.show.explain.document import Block, Grid, Section
from refimpl.show.terminal import pad, printable, width
from refimpl.show.text import tree_lines

COLUMNS = 80
_BETWEEN_WORDS = re.compile(r"(?<![=≈≤≥<>×/−+]) (?![=≈≤≥<>×/−+] )")
"""A space at which a line may break: not one beside an operator."""


def render_sections(sections: Iterable[Section]) -> str:
    """The sections, each under a ruled title."""
    parts, keys = [], set[str]()
    for title, blocks in sections:
        lines = list(_wrapped(title))
        parts.append("\n".join([*lines, "═" * max(map(width, lines)), render(blocks, keys)]))
    return "\n\n\n".join(parts)


def render(blocks: Iterable[Block], keys: set[str] | None = None) -> str:
    """The blocks, without any pictures. A table's key is given once: `keys` has those that were."""
    keys = set() if keys is None else keys
    return "\n\n".join(text for block in blocks if (text := "\n".join(_lines(block, keys))))


def _lines(block: Block, keys: set[str]) -> Iterator[str]:
    match block:
        case document.Heading(text):
            yield f"» {printable(text)}"
        case document.Verdict(text) | document.Paragraph(text, ""):
            yield from _wrapped(text)
        case document.Paragraph(text, standing):
            yield from _wrapped(f"{text} [{standing}]")
        case document.Way([_, *steps]) if steps[1:]:
            yield from _wrapped(f"The way here: {', '.join(words for _, words in steps)}.")
        case document.Tree(root, name):
            names = [name(item.node) for item in root.walk()]
            widest = 2 + max(map(len, names))
            yield from map(f"{{:>{widest}}}  {{}}".format, names, tree_lines(root))
        case Grid(rows=[_, *_], key=key):
            yield from _grid(block)
            if key and key not in keys:
                keys.add(key)
                yield from ("", *_wrapped(key))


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
