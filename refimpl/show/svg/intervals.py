"""The rows' intervals over the segments that their end points make, and each segment's classes."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.numerals import show_rounded
from refimpl.core.rows import Cells, Row, column, missing
from refimpl.core.tree import Node
from refimpl.exact import Rational, approximate, ratio
from refimpl.methods import AnyModel
from refimpl.show.colours import colour, stripes
from refimpl.show.cuts import ShortCuts, by_size
from refimpl.show.places import Places, require_record
from refimpl.show.svg import canvas
from refimpl.show.svg.canvas import FAINT, LARGE, Svg, length, n, rect, text
from refimpl.show.words import row_name
from refimpl.uncertain import Model
from refimpl.uncertain.values import Cuts, pieces

MOST_ROWS = 150
"""Of more rows than this, an evenly spaced selection is drawn. The strip counts them all."""
_MOST_NAMED, _MOST_RULED = 24, 40
_PLOT, _TOP, _STRIP, _THINNEST = 330, 56, 36, 8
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
    InvalidRequest.unless_among(attribute, ordered, "there are no intervals or numbers in")
    position = schema.names.index(attribute)
    cells = model.steps.bind(column)(at.why.rows, position)
    if len(model.steps.bind(missing)(cells)) == len(cells):
        raise InvalidRequest(f"no row at node {node} has a value for {quoted(attribute)}")
    offered = dict(score.split for score in at.why.scores)
    return draw_intervals(model, at, position, cells, offered.get(position, ()))


def draw_intervals(model: AnyModel, node: Node, attribute: int, cells: Cells, cuts: Cuts) -> Svg:
    """The picture for the rows at one node whose value is known; there must be some."""
    assert model.table is not None
    name = model.schema.names[attribute]
    known = len(cells) - len(model.steps.bind(missing)(cells))
    if len(model.table) > MOST_ROWS and hasattr(cells, "sample"):  # with no exact weights
        rows, named = [Row(*cell) for cell in cells.sample(MOST_ROWS)], False
    else:
        given = [row for row in node.why.rows if row.values[attribute] is not None]
        rows = [Row(pieces(v[attribute]), *rest) for v, *rest in given[:: -(-known // MOST_ROWS)]]
        named = known <= _MOST_NAMED
    rows.sort(key=lambda row: (row.label, approximate(min(row.values)[0])))
    names = [row_name(model.table, row.number) for row in rows if named]

    about = f"{len(rows)} of {known:,} rows" if len(rows) < known else ""
    left = max(map(length, ["shares", *names])) + 14
    right = max(left + _PLOT, length(name, LARGE, bold=True) + length(about) + 12)
    every = model.steps.segment_cuts(cells)
    points = {*piece[:2] for row in rows for piece in row.values}
    if len(rows) < known:
        points |= {*every[:1], *every[-1:]}
    ends = sorted(points, key=by_size)
    cuts = [cut for cut in cuts if ends[0] <= cut <= ends[-1]] if len(cuts) <= _MOST_RULED else []

    def x(end: Rational) -> float:
        part = ratio(end - ends[0], ends[-1] - ends[0]) if len(ends) > 1 else ratio(1, 2)
        return left + (right - left) * approximate(part)

    step = 16.0 if names else min(8, max(2, 240 / len(rows)))
    floor = _TOP + step * len(rows) + 6
    foot = floor + _STRIP
    ruled = ends if len(ends) <= _MOST_RULED else []
    digits = min(12, 3 + len(str(max(-ends[0], ends[-1]) // (ends[-1] - ends[0] or 1))))
    ticks = [ends[0], ends[-1], *(ruled or [ratio(ends[0] + ends[-1], 2)])]
    ticks = [t for t in ticks if all(t == cut or abs(x(t) - x(cut)) > 20 for cut in cuts)]
    spell = ShortCuts(model.table, attribute)

    shapes = [
        text(0, 8, name, bold=True),
        text(right, 8, about, "end", dim=True) if about else "",
        text(left - 10, floor + _STRIP / 2, "shares", "end", dim=True),
        *_strip(model, cells, every, x, floor, (left - 4, right + 4)),
        *(f'<path d="M{n(x(end))} {_TOP - 4}V{n(foot)}" {FAINT}/>' for end in ruled),
        *(f'<path d="M{n(x(cut))} {_TOP - 8}V{n(foot + 4)}" {_DASHED}/>' for cut in cuts),
        *_labels([(x(cut), spell(cut)) for cut in cuts], _TOP - 8, [-9, -23], right),
        *_labels([(x(end), show_rounded(end, digits)) for end in ticks], foot, [14], right),
    ]
    for number, row in enumerate(rows):
        y = _TOP + step * (number + 0.5)
        shapes += _interval(row, x, y, step)
        if named:
            shapes.append(text(left - 10, y, names[number], "end"))

    keys = canvas.class_keys(model.schema.classes, (c for c, m in enumerate(node.counts) if m))
    if cuts:
        keys.append((_DASHED, "a cut"))
    return canvas.picture(f"The intervals of {name}", right + 8, foot + 22, shapes, keys, _NOTE)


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
    edges = pairwise([sides[0], *(round(x(cut)) for cut in cuts), sides[1]])
    for (start, stop), masses in zip(edges, table, strict=True):
        y = top
        for fill, height in stripes(masses, _STRIP):
            style = f'fill="{fill}" shape-rendering="crispEdges"'
            yield rect(start, y, stop - start, height, style)
            y += height


def _labels(
    labels: list[tuple[float, str]], axis: float, lines: list[float], right: float
) -> Iterator[str]:
    """Each label on a tick, on the first line beside the axis that has room. Earlier ones win."""
    taken: dict[float, list[tuple[float, float]]] = {axis + line: [] for line in lines}
    for x, words in labels:
        half = length(words) / 2
        middle = min(max(x, half), right + 8 - half)
        for y, others in taken.items():
            if all(abs(middle - other) > half + room + 6 for other, room in others):
                others.append((middle, half))
                tick = f"M{n(x)} {n(axis)}V{n(y + (7 if y < axis else -9))}"
                yield f'<path d="{tick}" stroke="currentColor"/>{text(middle, y, words, "middle")}'
                break
