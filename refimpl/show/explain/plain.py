"""An explanation as text for a terminal."""

import re
from collections.abc import Iterable, Iterator

from refimpl.show.explain.document import Block, Grid, Heading, Rule, Section
from refimpl.show.outline import Item
from refimpl.show.terminal import aligned, printable, width
from refimpl.show.text import tree_lines

COLUMNS = 80
_BETWEEN_WORDS = re.compile(r"(?<![=≈≤≥<>×/−+]) (?![=≈≤≥<>×/−+] )")
"""A space at which a line may break: not one beside an operator."""


def render_sections(sections: Iterable[Section]) -> str:
    """The sections, each under a ruled title."""
    parts, keys = [], set[str]()
    for title, blocks, way in sections:
        lines = list(_wrapped(title))
        if way[2:]:
            blocks = [f"The way here: {', '.join(words for _, words in way[1:])}.", *blocks]
        parts.append("\n".join([*lines, "═" * max(map(width, lines)), render(blocks, keys)]))
    return "\n\n\n".join(parts)


def render(blocks: Iterable[Block], keys: set[str] | None = None) -> str:
    """The blocks, without any pictures. A table's key is given once: `keys` has those that were."""
    keys = set() if keys is None else keys
    return "\n\n".join(text for block in blocks if (text := "\n".join(_lines(block, keys))))


def _lines(block: Block, keys: set[str]) -> Iterator[str]:
    match block:
        case Heading():
            yield f"» {printable(block)}"
        case str() | Rule():
            yield from _wrapped(str(block))
        case Item():
            names = [item.name for item in block.walk()]
            widest = 2 + max(map(len, names))
            yield from map(f"{{:>{widest}}}  {{}}".format, names, tree_lines(block))
        case Grid(header, [_, *_] as rows, marked, key):
            for position, line in enumerate(aligned([header, *rows], rule="─"), -2):
                yield ("▸ " if position == marked else "  ") + line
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
