"""An explanation as plain data, which `plain` renders as text and `show.html` as a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from refimpl.core.tree import Node
from refimpl.show.outline import Item


class NodeName(str):
    """A node's name in a table. On a page it is a link."""

    __slots__ = ()


class Verdict(NamedTuple):
    """What was decided. It stands before the reasons."""

    text: str


class Way(NamedTuple):
    """The way down to a node: the name of each node on it, and the condition that leads there."""

    steps: Sequence[tuple[str, str]]


class Tree(NamedTuple):
    """A tree or a part of one, and what its nodes are called."""

    root: Item
    name: Callable[[Node], str]


class Heading(NamedTuple):
    """The title of what follows, within a section."""

    text: str


class Paragraph(NamedTuple):
    """Sentences. `standing` says whose rule they state: the claim's, ours, or the user's."""

    text: str
    standing: str = ""


class Grid(NamedTuple):
    """A table. `marked` is the position of the row that won, and `key` explains the columns."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None
    key: str = ""


class Picture(NamedTuple):
    """An SVG picture, which is drawn only where it can be shown."""

    draw: Callable[[], str]


Block = Verdict | Way | Tree | Heading | Paragraph | Grid | Picture


class Section(NamedTuple):
    """One node's derivation, one query's, or what comes before the tree."""

    title: str
    blocks: Sequence[Block]
