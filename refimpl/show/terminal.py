"""Users' text in a terminal: how wide it is, and how to keep it from acting as a command."""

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


def pad(text: str, columns: int) -> str:
    """The text, filled with spaces to so many columns."""
    return text + " " * (columns - width(text))
