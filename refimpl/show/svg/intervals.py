"""The rows' intervals over the segments that their end points make, and each segment's classes."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.core.numerals import show_rounded
from refimpl.core.rows import Cells, Row, column, missing
from refimpl.core.tree import Node
from refimpl.exact import Rational, approximate, ratio
from refimpl.methods import AnyModel
from refimpl.show.colours import colour, stripes
from refimpl.show.cuts import ShortCuts, by_size
from refimpl.show.places import Places, require_record
from refimpl.show.svg import canvas
from refimpl.show.svg.canvas import FAINT, LARGE, Svg, fitted, length, n, rect, text
from refimpl.show.words import row_name
from refimpl.uncertain import Model
from refimpl.uncertain.values import Cuts, pieces

WIDTH = 400
MOST_ROWS = 150
"""Of more rows than this, an evenly spaced selection is drawn. The strip counts them all."""
_MOST_NAMED, _MOST_RULED = 24, 40
_TOP, _STRIP, _THINNEST = 56, 36, 8
_DASHED = 'fill="none" stroke="currentColor" stroke-width="2" stroke-dasharray="4 2"'
_NOTE = (
    "Each bar or dot is a row's value, paler if only part of the row comes here. The strip below "
    "has each class's share of the mass in each segment; the thinnest segments are joined."
)

Position = Callable[[Rational], float]


def intervals_svg(model: AnyModel, attribute: str | None = None, node: int | str = 0) -> Svg:
    """An uncertain tree's training values at one node, over their segments, with their cuts.

    The attribute is by default the one that the node splits on, or at a leaf the first that is not
    nominal.
    """
    if not isinstance(model, Model):
        raise InvalidRequest(f"only an uncertain tree has intervals; this model is {model.method}")
    require_record(model)
    at, schema = Places(model).find(node).node, model.schema
    ordered = [name for name, kind, _ in schema.attributes if kind != "nominal"]
    if attribute is None:
        tested = [schema.names[at.split.attribute]] if at.split and at.split.cuts else []
        attribute = next(iter(tested + ordered), None)
    if attribute is None:
        raise InvalidRequest("no attribute holds intervals or numbers")
    if attribute not in ordered:
        hint = did_you_mean(attribute, ordered)
        raise InvalidRequest(f"{quoted(attribute)} is no attribute of intervals or numbers{hint}")
    position = schema.names.index(attribute)
    cells = model.steps.bind(column)(at.why.rows, position)
    if len(model.steps.bind(missing)(cells)) == len(cells):
        raise InvalidRequest(f"no row at node {node} has a value for {quoted(attribute)}")
    offered = dict(score.split for score in at.why.scores)
    return draw_intervals(model, at, position, cells, offered.get(position, ()))


def draw_intervals(model: AnyModel, node: Node, attribute: int, cells: Cells, cuts: Cuts) -> Svg:
    """The picture for the rows at one node whose value is known; there must be some."""
    assert model.table is not None
    name, known = model.schema.names[attribute], len(cells) - len(model.steps.bind(missing)(cells))
    if len(model.table) > MOST_ROWS and hasattr(cells, "sample"):
        rows, names = sorted((Row(*cell) for cell in cells.sample(MOST_ROWS)), key=_order), []
    else:
        given = [row for row in node.why.rows if row.values[attribute] is not None]
        given = given[:: -(-known // MOST_ROWS)]
        rows = sorted((Row(pieces(v[attribute]), *rest) for v, *rest in given), key=_order)
        names = [fitted(row_name(model.table, r.number), 90) for r in rows if known <= _MOST_NAMED]
    left, right = max(map(length, ["shares", *names])) + 14, WIDTH - 8
    every = model.steps.segment_cuts(cells)
    ends = [end for row in rows for piece in row.values for end in piece[:2]]
    ends = sorted({*ends, *every[:1], *every[-1:]} if len(rows) < known else {*ends}, key=by_size)
    cuts = [cut for cut in cuts if ends[0] <= cut <= ends[-1]] if len(cuts) <= _MOST_RULED else []

    def x(end: Rational) -> float:
        part = ratio(end - ends[0], ends[-1] - ends[0]) if len(ends) > 1 else ratio(1, 2)
        return left + (right - left) * approximate(part)

    step = 16.0 if names else min(8, max(2, 240 / len(rows)))
    floor = _TOP + step * len(rows) + 6
    foot, ruled = floor + _STRIP, ends if len(ends) <= _MOST_RULED else []
    about = f"{len(rows)} of {known:,} rows" if len(rows) < known else ""
    digits = min(12, 3 + len(str(max(-ends[0], ends[-1]) // (ends[-1] - ends[0] or 1))))
    ticks = [ends[0], ends[-1], *(ruled or [ratio(ends[0] + ends[-1], 2)])]
    ticks = [t for t in ticks if all(t == cut or abs(x(t) - x(cut)) > 20 for cut in cuts)]
    shapes = [
        text(0, 8, fitted(name, WIDTH - length(about) - 12, LARGE, bold=True), bold=True),
        text(WIDTH, 8, about, "end", dim=True) if about else "",
        text(left - 10, floor + _STRIP / 2, "shares", "end", dim=True),
        *_strip(model, cells, every, x, floor, (left - 4, right + 4)),
        *(f'<path d="M{n(x(end))} {_TOP - 4}V{n(foot)}" {FAINT}/>' for end in ruled),
        *(f'<path d="M{n(x(cut))} {_TOP - 8}V{n(foot + 4)}" {_DASHED}/>' for cut in cuts),
        *_labels(cuts, ShortCuts(model.table, attribute), x, [_TOP - 17, _TOP - 31], _TOP - 8),
        *_labels(ticks, lambda end: show_rounded(end, digits), x, [foot + 14], foot),
    ]
    for number, row in enumerate(rows):
        shapes += _interval(row, x, _TOP + step * (number + 0.5), step)
    shapes += [text(left - 10, _TOP + step * (i + 0.5), s, "end") for i, s in enumerate(names)]
    keys = canvas.class_keys(model.schema.classes, (c for c, m in enumerate(node.counts) if m))
    key, end = canvas.legend(keys + [(_DASHED, "a cut")] * bool(cuts), foot + 26, WIDTH)
    note, end = canvas.note(_NOTE, end, WIDTH)
    return canvas.picture(f"The intervals of {name}", WIDTH, end, [*shapes, key, note])


def _order(row: Row) -> tuple[int, float]:
    return row.label, approximate(min(row.values)[0])


def _interval(row: Row, x: Position, y: float, step: float) -> Iterator[str]:
    """A bar for each piece, or a dot for a point: the paler, the less of the row it holds."""
    for lo, hi, probability in row.values:
        solid = 0.3 + 0.7 * float(row.weight) * approximate(probability)
        style = f'fill="{colour(row.label)}" fill-opacity="{solid:.2f}"'
        if x(hi) - x(lo) < 1:
            yield f'<circle cx="{n(x(lo))}" cy="{n(y)}" r="{n(max(1.5, step / 4))}" {style}/>'
        else:
            thick = max(1.4, step / 2)
            yield rect(x(lo), y - thick / 2, x(hi) - x(lo), thick, f'rx="{n(thick / 4)}" {style}')


def _strip(
    model: AnyModel, cells: Cells, every: Cuts, x: Position, top: float, sides: tuple[float, float]
) -> Iterator[str]:
    """A column of class shares for each segment. Those too thin to see share a column."""
    cuts, i = [], 0
    while i < len(every):
        cuts.append(every[i])
        i = bisect_left(every, x(every[i]) + _THINNEST, i + 1, key=x)
    table = model.steps.cardinalities(cells, cuts, range(len(model.schema.classes)))
    edges = pairwise([sides[0], *map(x, cuts), sides[1]])
    for (start, stop), masses in zip(edges, table, strict=True):
        y = top
        for fill, height in stripes(masses, _STRIP):
            style = f'fill="{fill}" shape-rendering="crispEdges"'
            yield rect(start, y, stop - start, height, style)
            y += height


def _labels(
    points: Cuts, spell: Callable[[Rational], str], x: Position, heights: list[float], axis: float
) -> Iterator[str]:
    """The points' values at their ticks, on the first line that has room. Earlier ones go first."""
    taken: dict[float, list[tuple[float, float]]] = {y: [] for y in heights}
    for point in points:
        half = length(words := fitted(spell(point), WIDTH)) / 2
        middle = min(max(x(point), half), WIDTH - half)
        for y in heights:
            if all(abs(middle - other) > half + room + 6 for other, room in taken[y]):
                taken[y].append((middle, half))
                tick = f"M{n(x(point))} {n(axis)}V{n(y + (7 if y < axis else -9))}"
                yield f'<path d="{tick}" stroke="currentColor"/>{text(middle, y, words, "middle")}'
                break
