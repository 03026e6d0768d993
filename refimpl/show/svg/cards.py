"""One node's box: a card in a tree that is drawn from the top down, or a strip in an outline."""

from functools import cached_property

from refimpl.show.colours import colour
from refimpl.show.outline import Item
from refimpl.show.svg.canvas import LARGE, bar, length, rect, text

BORDERS = {
    "split": 'stroke-opacity=".55"',
    "leaf": 'stroke-width="1.5"',
    "pruned": 'stroke-width="2" stroke-dasharray="6 3"',
    "blank": 'stroke-width="1.5" stroke-dasharray="1.5 3"',
}
STRIP_HEIGHT = 24

_PAD, _LINE, _STRIP_BAR, _WRAP = 8, 15, 44, 120


class Box:
    """An item's words, and its branches' boxes. A `faint` box is one that a query misses."""

    def __init__(self, item: Item, queried: bool) -> None:
        self.item, self.faint = item, queried and not item.reached
        self.below = [Box(child, queried) for child in item.below]

    @cached_property
    def lines(self) -> list[str]:
        """What a card says under its bar."""
        lines: list[str] = []
        for phrase in self.item.counts:
            if lines and length(joined := f"{lines[-1]}, {phrase}") <= _WRAP:
                lines[-1] = joined
            else:
                lines.append(phrase)
        return lines + "\n".join(self.item.remarks).replace(": ", ":\n").splitlines()

    @cached_property
    def width(self) -> float:
        """The card's width."""
        title = length(self.item.title, LARGE, bold=True)
        return max(40, title, *map(length, self.lines)) + 2 * _PAD

    @property
    def height(self) -> float:
        """The card's height."""
        return 40 + _LINE * len(self.lines)

    def card(self, middle: float, top: float) -> str:
        """The card, hanging from this point."""
        left = middle - self.width / 2
        shapes = [
            text(middle, top + 14, self.item.title, "middle", bold=True),
            bar(left + _PAD, top + 26, self.width - 2 * _PAD, 6, self.item.node.counts),
        ]
        for number, line in enumerate(self.lines):
            shapes.append(text(middle, top + 43 + _LINE * number, line, "middle", dim=True))
        return self._framed(shapes, left, top, self.width, self.height)

    def strip(self, left: float, top: float) -> tuple[str, float]:
        """The same on one line, and where that ends."""
        item, y, x = self.item, top + STRIP_HEIGHT / 2, left + 2 * _PAD + _STRIP_BAR
        shapes = [bar(left + _PAD, y - 4, _STRIP_BAR, 8, item.node.counts)]
        for words, bold, dim in [
            (item.branch and item.lead.rstrip(), False, False),
            (item.title, True, False),
            (item.about, False, True),
        ]:
            if words:
                shapes.append(text(x, y, words, bold=bold, dim=dim))
                x += _PAD + (length(words, LARGE, bold) if bold else length(words))
        return self._framed(shapes, left, top, x - left, STRIP_HEIGHT), x

    def _framed(self, shapes: list[str], *box: float) -> str:
        kind = self.item.kind
        ink = "currentColor" if kind == "split" else colour(self.item.node.label)
        tint = {"split": ".04", "blank": "0"}.get(kind, ".13")
        corner = 3 if kind == "split" else 9
        style = f'rx="{corner}" fill="{ink}" fill-opacity="{tint}" stroke="{ink}" {BORDERS[kind]}'
        frame, faint = rect(box[0], box[1], box[2], box[3], style), ' opacity=".4"' * self.faint
        return f'<g data-kind="{kind}"{faint}>{frame}{"".join(shapes)}</g>'
