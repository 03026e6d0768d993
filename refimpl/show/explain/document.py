"""An explanation as plain data, which `plain` renders as text and `show.html` as a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from refimpl.show.outline import Item


class NodeName(str):
    """A node's name in a table. On a page it is a link."""


class Verdict(str):
    """What was decided. It stands before the reasons."""


class Heading(str):
    """The title of what follows, within a section."""


class Rule(NamedTuple):
    """A rule or a formula. `standing` says whose it is: the claim's, ours, or the user's."""

    text: str
    standing: str

    def __str__(self) -> str:
        return f"{self.text} [{self.standing}]"


class Grid(NamedTuple):
    """A table. `marked` is the position of the row that won, and `key` explains the columns."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None
    key: str = ""


Block = str | Rule | Grid | Item | Callable[[], str]
"""Plain text is a paragraph, and an `Item` a tree. A function draws a picture, where one shows."""


class Section(NamedTuple):
    """A node's derivation, a query's, or the overview. A `way` has names and their conditions."""

    title: str
    blocks: Sequence[Block]
    way: Sequence[tuple[str, str]] = ()
