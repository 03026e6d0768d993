"""Users' text in a terminal: how wide it is, and how to keep it from acting as a command."""

from collections.abc import Sequence
from functools import lru_cache
from unicodedata import category, combining, east_asian_width


def printable(text: str) -> str:
    """The text with line breaks, escape codes and the like spelled out."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or category(c) == "Zs" else c.encode("unicode_escape").decode()
        for c in text
    )


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    """How many columns the text fills: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def pad(text: str, columns: int, right: bool = False) -> str:
    """The text, filled with spaces to so many columns, and set to the left or to the `right`."""
    spaces = " " * (columns - width(text))
    return spaces + text if right else text + spaces


def aligned(rows: Sequence[Sequence[str]], rule: str = "", right: bool = False) -> list[str]:
    """A table's lines, with any `rule` under its header. `right` spares the first column."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    cells[1:1] = [[rule * each for each in widths]] if rule else []
    sides = [False] + [right] * len(widths)
    return ["  ".join(map(pad, row, widths, sides)).rstrip() for row in cells]
