"""The tree: cards from the top down where that fits the width, and otherwise indented strips."""

from collections import defaultdict
from itertools import accumulate

from refimpl.core.schema import Query
from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.colours import colour
from refimpl.show.outline import Item, Outline
from refimpl.show.svg import canvas
from refimpl.show.svg.canvas import LARGE, Svg, bar, length, n, rect, text

_BORDERS = {
    "split": 'stroke-opacity=".55"',
    "leaf": 'stroke-width="1.5"',
    "pruned": 'stroke-width="2" stroke-dasharray="6 3"',
    "blank": 'stroke-width="1.5" stroke-dasharray="1.5 3"',
}
_KINDS = {"pruned": "pruned", "blank": "empty or missing"}
_EDGE = 'stroke="currentColor" stroke-opacity=".5" fill="none"'
_GAP, _PAD, _LINE, _WRAP, _DROP = 10, 8, 15, 120, 46
_INDENT, _STRIP, _ROW, _BAR, _NARROWEST = 20, 24, 29, 44, 200

Drawing = tuple[list[str], float, float]
"""Shapes, and the width and height that they fill."""


def to_svg(
    model: AnyModel, width: float = 880, query: Query | None = None, empty: bool = False
) -> Svg:
    """The model's tree: from the top down if that fits so many pixels, else as an outline.

    With a `query`, each leaf that it reaches shows its part, and the other nodes are faint. With
    `empty`, the empty leaves that change no label are drawn too.
    """
    values = None if query is None else read_query(model, query)
    outline, room = Outline(model, empty, short=True, query=values), width - 2 * canvas.MARGIN
    root = outline.tree(outline.root)
    shapes, wide, high = _cards(root, room) or _strips(root)
    labels = [label for label, count in enumerate(root.node.counts) if count] + [root.node.label]
    keys = canvas.class_keys(model.schema.classes, labels)
    for kind in sorted({item.kind for item in root.walk()} & _KINDS.keys(), reverse=True):
        keys.append((f'fill="none" stroke="currentColor" {_BORDERS[kind]}', _KINDS[kind]))
    title, note = outline.method.title, " ".join(outline.notes())
    return canvas.picture(title, max(wide, _NARROWEST), high + _PAD, shapes, keys, note)


def _cards(root: Item, room: float) -> Drawing | None:
    """Each node as a card above its branches, or None if that is wider than the room."""
    middles: dict[Node, float] = {}
    free: dict[int, float] = defaultdict(float)  # on each level, where the next card may start

    def arrange(item: Item) -> bool:
        if not all(map(arrange, item.below)):
            return False
        least = free[item.depth] + _reach(item)
        below = [middles[child.node] for child in item.below]
        middles[item.node] = middle = (below[0] + below[-1]) / 2 if below else least
        for each in item.walk():
            middles[each.node] += max(0, least - middle)
            free[each.depth] = middles[each.node] + _reach(each) + _GAP
        return max(free.values()) - _GAP <= room

    if not arrange(root):
        return None
    tallest = [max(_size(i)[1] for i in root.walk() if i.depth == d) for d in range(len(free))]
    tops = [0, *accumulate(height + _DROP for height in tallest)]
    shapes = []
    for item in root.walk():
        x, y = middles[item.node], tops[item.depth]
        width, height = _size(item)
        inside = [
            text(x, y + 14, item.title, "middle", bold=True),
            bar(x - width / 2 + _PAD, y + 26, width - 2 * _PAD, 6, item.node.counts),
        ]
        for number, line in enumerate(_lines(item)):
            inside.append(text(x, y + 43 + _LINE * number, line, "middle", dim=True))
        shapes.append(_framed(item, root, inside, (x - width / 2, y, width, height)))
        fork, edges = tops[item.depth + 1] - _DROP + 12, ""
        for child in item.below:
            edges += f"M{n(x)} {n(y + height)}V{n(fork)}H{n(middles[child.node])}v11"
            shapes.append(text(middles[child.node], fork + 22, child.branch, "middle"))
        shapes.append(edges and f'<path d="{edges}" {_EDGE}/>')
    return shapes, max(free.values()) - _GAP, tops[-1] - _DROP


def _lines(item: Item) -> list[str]:
    """What a card says under its bar."""
    counts = item.counts.split(", ") if length(item.counts) > _WRAP else [item.counts]
    return counts + "\n".join(item.remarks).replace(": ", ":\n").splitlines()


def _size(item: Item) -> tuple[float, float]:
    widest = max(40, length(item.title, LARGE, bold=True), *map(length, lines := _lines(item)))
    return widest + 2 * _PAD, 40 + _LINE * len(lines)


def _reach(item: Item) -> float:
    """How far a card, or the branch's label above it, reaches to each side."""
    return max(_size(item)[0], length(item.branch)) / 2


def _strips(root: Item) -> Drawing:
    """Each node on a line of its own, indented under its parent."""
    tops = {item.node: _ROW * row for row, item in enumerate(root.walk())}
    shapes, wide = [], 0.0
    for item in root.walk():
        left, top = _INDENT * item.depth, tops[item.node]
        x, y = left + 2 * _PAD + _BAR, top + _STRIP / 2
        inside = [bar(left + _PAD, y - 4, _BAR, 8, item.node.counts)]
        if item.branch:
            inside.append(text(x, y, item.lead.rstrip()))
            x += length(item.lead) + _PAD // 2
        inside.append(text(x, y, item.title, bold=True))
        x += length(item.title, LARGE, bold=True) + _PAD
        inside.append(text(x, y, item.about, dim=True))
        x += length(item.about) + _PAD
        shapes.append(_framed(item, root, inside, (left, top, x - left, _STRIP)))
        trunk = f"M{left + _INDENT // 2} {top + _STRIP}"
        edges = [f"{trunk}V{tops[c.node] + _STRIP // 2}h{_INDENT // 2}" for c in item.below]
        if edges:
            shapes.append(f'<path d="{"".join(edges)}" {_EDGE}/>')
        wide = max(wide, x)
    return shapes, wide, max(tops.values()) + _STRIP


def _framed(
    item: Item, root: Item, inside: list[str], box: tuple[float, float, float, float]
) -> str:
    """A node's shapes in its frame. It is faint if a query reaches the root, but not this node."""
    ink, corner = ("currentColor", 3) if item.kind == "split" else (colour(item.node.label), 9)
    tint = {"split": ".04", "blank": "0"}.get(item.kind, ".13")
    style = f'rx="{corner}" fill="{ink}" fill-opacity="{tint}" stroke="{ink}" {_BORDERS[item.kind]}'
    faint = ' opacity=".4"' * (root.reached and not item.reached)
    return f'<g data-kind="{item.kind}"{faint}>{rect(*box, style)}{"".join(inside)}</g>'
