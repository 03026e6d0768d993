"""The tree: from the top down where that fits the width, and otherwise as an indented outline."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from refimpl.show.outline import Outline
from refimpl.show.svg.canvas import MARGIN, Svg, class_keys, legend, length, n, note, picture, text
from refimpl.show.svg.cards import BORDERS, STRIP_HEIGHT, Box

WIDTH = 880
_GAP, _DROP, _INDENT, _ROW = 10, 46, 20, STRIP_HEIGHT + 5
_NARROWEST = 200
_KINDS = {"pruned": "pruned", "blank": "empty or missing"}
_EDGE = 'stroke="currentColor" stroke-opacity=".5" fill="none"'

Drawing = tuple[list[str], float, float]
"""Shapes, and the width and height that they fill."""


def draw_tree(outline: Outline, width: float) -> Svg:
    """The whole tree, under its legend."""
    top = outline.tree(outline.root)
    root = Box(top, bool(outline.reached))
    room = width - 2 * MARGIN
    shapes, wide, high = _top_down(root, room) or _outline(root)
    labels = [label for label, count in enumerate(top.node.counts) if count] + [top.node.label]
    keys = class_keys(outline.schema.classes, labels)
    for kind in sorted({item.kind for item in top.walk()} & _KINDS.keys(), reverse=True):
        keys.append((f'fill="none" stroke="currentColor" {BORDERS[kind]}', _KINDS[kind]))
    wide = max(wide, _NARROWEST)
    key, end = legend(keys, 0, min(wide, room))
    body = [key, f'<g transform="translate(0 {n(end + _GAP)})">', *shapes, "</g>"]
    notes, end = note(" ".join(outline.notes()), end + _GAP + high, min(wide, room))
    return picture(outline.title, wide, end, [*body, notes])


class Shape(NamedTuple):
    """A subtree's two ends on each level, and its branches, all from its root's middle."""

    box: Box
    levels: list[tuple[float, float]]
    below: list[tuple[float, "Shape"]]


def _top_down(root: Box, room: float) -> Drawing | None:
    shape = _arrange(root, room)
    if shape is None:
        return None
    left = min(low for low, _ in shape.levels)
    placed = list(_placed(shape, -left, 0))
    tops = [0.0]
    for level in range(len(shape.levels)):
        tops.append(tops[-1] + max(s.box.height for s, _, at in placed if at == level) + _DROP)
    shapes = []
    for (box, _, below), x, level in placed:
        shapes.append(box.card(x, tops[level]))
        fork = tops[level + 1] - _DROP + 12
        if below:
            stems = "".join(f"M{n(x + dx)} {n(fork)}v11" for dx, _ in below)
            across = f"M{n(x + below[0][0])} {n(fork)}H{n(x + below[-1][0])}"
            trunk = f"M{n(x)} {n(tops[level] + box.height)}V{n(fork)}"
            shapes.append(f'<path d="{trunk}{across}{stems}" {_EDGE}/>')
            shapes += [text(x + dx, fork + 22, s.box.item.branch, "middle") for dx, s in below]
    return shapes, max(high for _, high in shape.levels) - left, tops[-1] - _DROP


def _arrange(box: Box, room: float) -> Shape | None:
    """Set the branches as close as their outlines allow, or give up if they are too wide."""
    levels: list[tuple[float, float]] = []
    below: list[tuple[float, Shape]] = []
    for child in box.below:
        if (shape := _arrange(child, room)) is None:
            return None
        pairs = zip(levels, shape.levels, strict=False)
        x = max((high + _GAP - low for (_, high), (low, _) in pairs), default=0)
        moved = [(low + x, high + x) for low, high in shape.levels]
        levels = [((old or new)[0], (new or old)[1]) for old, new in zip_longest(levels, moved)]
        below.append((x, shape))
        if x > room:
            return None
    middle, half = below[-1][0] / 2 if below else 0, max(box.width, length(box.item.branch)) / 2
    levels = [(-half, half), *((low - middle, high - middle) for low, high in levels)]
    if max(high for _, high in levels) - min(low for low, _ in levels) > room:
        return None
    return Shape(box, levels, [(x - middle, shape) for x, shape in below])


def _placed(shape: Shape, x: float, level: int) -> Iterator[tuple[Shape, float, int]]:
    yield shape, x, level
    for offset, child in shape.below:
        yield from _placed(child, x + offset, level + 1)


def _outline(root: Box) -> Drawing:
    shapes: list[str] = []
    ends: list[float] = []

    def draw(box: Box, left: float) -> None:
        top = len(ends) * _ROW
        strip, end = box.strip(left, top)
        shapes.append(strip)
        ends.append(end)
        x, y, twigs = left + _INDENT / 2, 0.0, ""
        for child in box.below:
            y = len(ends) * _ROW + STRIP_HEIGHT / 2
            twigs += f"M{n(x)} {n(y)}h{n(_INDENT / 2)}"
            draw(child, left + _INDENT)
        if twigs:
            shapes.append(f'<path d="M{n(x)} {top + STRIP_HEIGHT}V{n(y)}{twigs}" {_EDGE}/>')

    draw(root, 0)
    return shapes, max(ends), (len(ends) - 1) * _ROW + STRIP_HEIGHT
