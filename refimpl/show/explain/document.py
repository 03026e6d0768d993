"""An explanation as plain data, which `plain` renders as text and `show.html` as a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    """The title of what follows, within a section."""

    text: str


class Paragraph(NamedTuple):
    """Sentences. `standing` is that of the rule they state: claim, standard, reading, extension."""

    text: str
    standing: str = ""


class Working(NamedTuple):
    """Lines whose breaks and spaces matter: formulas, or a tree."""

    lines: Sequence[str]


class Grid(NamedTuple):
    """A table. `marked` is the position of the row that won."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None


class Picture(NamedTuple):
    """An SVG picture, which is drawn only where it can be shown."""

    draw: Callable[[], str]


Block = Heading | Paragraph | Working | Grid | Picture


class Section(NamedTuple):
    """One node's derivation, one query's, or what comes before the tree."""

    title: str
    blocks: Sequence[Block]
