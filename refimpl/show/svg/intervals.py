"""The rows' intervals over the segments that their end points make, and each segment's classes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from refimpl.core.numerals import show_rounded
from refimpl.core.tree import Node
from refimpl.exact import Rational, approximate, ratio
from refimpl.show.colours import colour, stripes
from refimpl.show.rows import row_name
from refimpl.show.segments import Pooled
from refimpl.show.svg import canvas
from refimpl.show.svg.canvas import FAINT, LARGE, Svg, fitted, length, n, rect, safe, text
from refimpl.uncertain import Model
from refimpl.uncertain.values import Row

WIDTH = 400
MOST_ROWS = 150
"""Of more rows than this, an evenly spaced selection is drawn. The segments count them all."""
_MOST_NAMED, _MOST_RULED = 24, 40
_TOP, _SHARES, _THINNEST = 26, 36, 4

Position = Callable[[Rational], float]


def draw_intervals(model: Model, node: Node, attribute: int, found: Pooled) -> Svg:
    """The picture for the rows at one node whose value is known; there must be some."""
    assert model.table is not None
    known = [row for row in node.why.rows.rows if row.values[attribute]]
    known.sort(key=lambda row: (row.label, min(row.values[attribute])))
    rows = known[:: -(-len(known) // MOST_ROWS)]
    names = [fitted(row_name(model.table, row.number), 90) for row in rows]
    names = names if len(rows) <= _MOST_NAMED else []
    left, right = max(map(length, ["share", *names])) + 14, WIDTH - 8
    ends = found.segments.ends

    def x(end: Rational) -> float:
        part = ratio(end - ends[0], ends[-1] - ends[0]) if len(ends) > 1 else ratio(1, 2)
        return left + (right - left) * approximate(part)

    step = 16.0 if names else min(8, max(2, 240 / len(rows)))
    floor = _TOP + step * len(rows) + 6
    foot = floor + _SHARES
    name = model.schema.names[attribute]
    shown = f"{len(rows)} of {len(known):,}" if len(rows) < len(known) else len(rows)
    about = f"rows: {shown}, segments: {len(found.masses):,}"
    shapes = [
        text(0, 8, fitted(name, WIDTH - length(about) - 12, LARGE, bold=True), bold=True),
        text(WIDTH, 8, about, "end", dim=True),
        text(left - 10, floor + _SHARES / 2, "share", "end", dim=True),
        *_shares(found, x, floor),
        *_ticks(found, x, foot),
    ]
    if len(ends) <= _MOST_RULED:
        rules = "".join(f"M{n(x(end))} {_TOP - 4}V{n(foot)}" for end in ends)
        shapes.append(f'<path d="{rules}" {FAINT}/>')
    for number, row in enumerate(rows):
        shapes += _interval(row, attribute, x, _TOP + step * (number + 0.5), step)
    shapes += [text(left - 10, _TOP + step * (i + 0.5), s, "end") for i, s in enumerate(names)]

    keys = canvas.class_keys(model.schema.classes, (row.label for row in known))
    if node.split and node.split.attribute == attribute and model.settings.split == "binary":
        dashed = 'fill="none" stroke="currentColor" stroke-width="2" stroke-dasharray="4 2"'
        cut = x(ratio(node.split.cut or 0, found.unit))
        shapes.append(f'<path d="M{n(cut)} {_TOP - 6}V{n(foot + 4)}" {dashed}/>')
        keys.append((dashed, "the cut"))
    key, end = canvas.legend(keys, foot + 26, WIDTH)
    return canvas.picture(
        f"The intervals of {name} over their segments", WIDTH, end, [*shapes, key]
    )


def _interval(row: Row, attribute: int, x: Position, y: float, step: float) -> Iterator[str]:
    """A bar for each piece, or a dot for a point: the paler, the less of the row it holds."""
    for lo, hi, probability in row.values[attribute] or ():
        solid = 0.3 + 0.7 * approximate(row.weight) * approximate(probability)
        style = f'fill="{colour(row.label)}" fill-opacity="{solid:.2f}"'
        if x(hi) - x(lo) < 1:
            yield f'<circle cx="{n(x(lo))}" cy="{n(y)}" r="{n(max(1.5, step / 4))}" {style}/>'
        else:
            thick = max(1.4, step / 2)
            yield rect(x(lo), y - thick / 2, x(hi) - x(lo), thick, f'rx="{n(thick / 4)}" {style}')


def _shares(found: Pooled, x: Position, top: float) -> Iterator[str]:
    """A column of class shares for each segment. Those too thin to see share a column."""
    ends, last = found.segments.ends, len(found.masses) - 1
    edges = [round(e) for e in (x(ends[0]) - 4, *map(x, found.segments.cuts()), x(ends[-1]) + 4)]
    first, masses = 0, [0.0] * len(found.masses[0])
    for segment, (_, stop) in enumerate(pairwise(edges)):
        masses = [
            sum_ + float(mass) for sum_, mass in zip(masses, found.masses[segment], strict=True)
        ]
        if stop - edges[first] >= _THINNEST or segment == last:
            yield _column(masses, edges[first], stop, top)
            first, masses = segment + 1, [0.0] * len(masses)


def _column(masses: Sequence[float], start: float, stop: float, top: float) -> str:
    shapes = []
    for fill, height in stripes(masses, _SHARES):
        shapes.append(rect(start, top, stop - start, height, f'fill="{fill}"'))
        top += height
    tooltip = safe(f"probability sum {show_rounded(sum(masses))}")
    return f'<g shape-rendering="crispEdges"><title>{tooltip}</title>{"".join(shapes)}</g>'


def _ticks(found: Pooled, x: Position, y: float) -> Iterator[str]:
    """The end points' values, as many as have room, and always the first and the last."""
    ends = found.segments.ends

    def tick(end: Rational) -> tuple[float, float, str]:
        words = show_rounded(end * found.unit, digits)
        half = length(words) / 2
        middle = min(max(x(end), half), WIDTH - half)
        return middle - half, middle + half, text(middle, y + 14, words, "middle")

    span = ends[-1] - ends[0] or 1
    digits = min(12, 3 + len(str(max(-ends[0], ends[-1]) // span)))
    free, final = -20.0, tick(ends[-1])[0]
    for end in ends:
        if end == ends[-1] or x(end) > free + 20:
            start, stop, label = tick(end)
            if end == ends[-1] or free + 8 < start < stop < final - 8:
                yield f'<path d="M{n(x(end))} {n(y)}v5" stroke="currentColor"/>{label}'
                free = stop
