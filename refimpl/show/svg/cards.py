"""One node's box: a card in a tree that is drawn from the top down, or a strip in an outline."""

from functools import cached_property

from refimpl.methods import AnyModel
from refimpl.show.colours import colour
from refimpl.show.outline import counts_phrases, entry
from refimpl.show.places import Place
from refimpl.show.svg.canvas import LARGE, bar, fitted, length, rect, safe, text

BORDERS = {
    "split": 'stroke-opacity=".55"',
    "leaf": 'stroke-width="1.5"',
    "pruned": 'stroke-width="2" stroke-dasharray="6 3"',
    "blank": 'stroke-width="1.5" stroke-dasharray="1.5 3"',
}
STRIP_HEIGHT = 24

_PAD, _LINE, _STRIP_BAR = 8, 15, 44
_LONGEST = 300
"""The pixels past which a label loses its middle. Its whole text stays in the tooltip."""
_WRAP = 120


class Box:
    """A place's words, cut to size, and its branches' boxes. `name` is its number, if shown."""

    def __init__(self, model: AnyModel, place: Place, name: str, below: list["Box"]) -> None:
        self.classes, self.place, self.name, self.below = model.schema.classes, place, name, below
        self.entry = kind, branch, title, counts, remark = entry(model, place)
        self.branch = fitted(branch, _LONGEST)
        self.title = fitted(title, _LONGEST, LARGE, bold=True)
        self.title += " …" * (kind == "split" and not below)
        self.counts, self.remark = fitted(counts, 2 * _LONGEST), remark

    @cached_property
    def lines(self) -> list[str]:
        """What a card says under its bar."""
        lines: list[str] = []
        for phrase in counts_phrases(self.place.counts, self.classes):
            part = fitted(phrase, _LONGEST)
            if lines and length(joined := f"{lines[-1]}, {part}") <= _WRAP:
                lines[-1] = joined
            else:
                lines.append(part)
        return lines + self.remark.replace(": ", ":\n").splitlines()

    @cached_property
    def width(self) -> float:
        """The card's width."""
        title = length(self.title, LARGE, bold=True) + 2 * self._name_room
        return max(40, title, *map(length, self.lines)) + 2 * _PAD

    @property
    def height(self) -> float:
        """The card's height."""
        return 40 + _LINE * len(self.lines)

    @property
    def _name_room(self) -> float:
        return length(f"#{self.name}") + 5 if self.name else 0

    def card(self, middle: float, top: float) -> str:
        """The card, hanging from this point."""
        left = middle - self.width / 2
        shapes = [
            self._frame(left, top, self.width, self.height),
            text(left + _PAD, top + 14, f"#{self.name}", dim=True) if self.name else "",
            text(middle, top + 14, self.title, "middle", bold=True),
            bar(left + _PAD, top + 26, self.width - 2 * _PAD, 6, self.place.counts),
        ]
        for number, line in enumerate(self.lines):
            shapes.append(text(middle, top + 43 + _LINE * number, line, "middle", dim=True))
        return self._group(shapes)

    def strip(self, left: float, top: float) -> tuple[str, float]:
        """The same on one line, and where that ends."""
        y, x = top + STRIP_HEIGHT / 2, left + _PAD
        shapes = [text(x, y, f"#{self.name}", dim=True) if self.name else ""]
        x += self._name_room
        shapes.append(bar(x, y - 4, _STRIP_BAR, 8, self.place.counts))
        x += _STRIP_BAR + _PAD
        arrow = " →" if self.place.node.split is None else ":"
        about = " · ".join(filter(None, [self.counts, self.remark]))
        for words, bold, dim in [
            (self.branch and self.branch + arrow, False, False),
            (self.title, True, False),
            (about, False, True),
        ]:
            if words:
                shapes.append(text(x, y, words, bold=bold, dim=dim))
                x += _PAD + (length(words, LARGE, bold) if bold else length(words))
        return self._group([self._frame(left, top, x - left, STRIP_HEIGHT), *shapes]), x

    def _frame(self, left: float, top: float, width: float, height: float) -> str:
        kind = self.entry.kind
        ink = "currentColor" if kind == "split" else colour(self.place.node.label)
        tint = {"split": ".04", "blank": "0"}.get(kind, ".13")
        corner = 3 if kind == "split" else 9
        style = f'rx="{corner}" fill="{ink}" fill-opacity="{tint}" stroke="{ink}" {BORDERS[kind]}'
        return rect(left, top, width, height, style)

    def _group(self, shapes: list[str]) -> str:
        kind, *words = self.entry
        tooltip = f"<title>{safe(' · '.join(filter(None, words)))}</title>"
        group = f'<g data-kind="{kind}">{tooltip}{"".join(shapes)}</g>'
        return f'<a href="#{anchor(self.name)}">{group}</a>' if self.name else group


def anchor(name: str) -> str:
    """The id, in the HTML report, of the section on the node or the run of nodes with this name."""
    return f"node-{name.partition('–')[0]}"
