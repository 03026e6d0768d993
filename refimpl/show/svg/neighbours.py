"""A query among the nearest cases of its cluster. Only distances count, not directions."""

from collections.abc import Sequence
from math import copysign, exp2, log2, sqrt

from refimpl.case_based import Model, Prediction
from refimpl.case_based.vote import Neighbour
from refimpl.core.errors import InvalidRequest
from refimpl.core.numerals import show_rounded
from refimpl.core.schema import Query, Value
from refimpl.exact import Number, nearly
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.colours import colour
from refimpl.show.svg import canvas
from refimpl.show.svg.canvas import FAINT, LARGE, Svg, fitted, length, n, safe, text
from refimpl.show.words import row_name

MOST_CASES = 18
_RADIUS, _HOLE = 105, 20
"""The farthest case lies on the rim, and one at distance 0 on the edge of the query's own disc."""
_NARROWEST = 330


def neighbours_svg(model: AnyModel, query: Query) -> Svg:
    """A query, given as for `predict`, among the nearest cases of a case-based classifier."""
    if not isinstance(model, Model):
        raise InvalidRequest(f"only a case-based model has neighbours; this one is {model.method}")
    return draw_neighbours(model, read_query(model, query))


def other_cases(
    model: Model, query: Sequence[Value], prediction: Prediction, count: int
) -> list[Neighbour]:
    """So many of the cases that would vote next, if more did."""
    _, _, rows, (_, weights) = prediction.cluster
    voters = {each.case for each in prediction.nearest}
    more = model.case_base.neighbours(query, rows, weights, model.settings.p, len(voters) + count)
    return [each for each in more if each.case not in voters][:count]


def distance_of(power: Number, p: int) -> float:
    """d from dᵖ, for show. It goes by logarithms, since dᵖ may be beyond the range of floats."""
    above, below = nearly(power).as_integer_ratio()
    return exp2(min(1023, (log2(above) - log2(below)) / p)) if above else 0.0


def draw_neighbours(model: Model, query: Sequence[Value]) -> Svg:
    """The picture for a query that has been read already."""
    table, classes, p = model.table, model.schema.classes, model.settings.p
    prediction = model.predict_values(query)
    cluster, voters = prediction.cluster, len(prediction.nearest)
    cases = [*prediction.nearest, *other_cases(model, query, prediction, MOST_CASES)][:MOST_CASES]
    away = [distance_of(case.distance, p) for case in cases]
    radii = [_HOLE + (_RADIUS - _HOLE) * (d / max(away) if d else 0) for d in away]
    names = [row_name(table, case.case) for case in cases]
    labels = [f"{fitted(name, 90)} · {show_rounded(away[i], 3)}" for i, name in enumerate(names)]
    width = max(_NARROWEST, 2 * (_RADIUS + 18 + max(map(length, labels))))
    x, y = width / 2, _RADIUS + 46

    def ring(radius: float, style: str) -> str:
        return f'<circle cx="{n(x)}" cy="{y}" r="{n(radius)}" {style}/>'

    zone = 'fill-opacity=".06" stroke="currentColor" stroke-opacity=".6" stroke-dasharray="4 3"'
    heading = fitted(f"query ⇒ {prediction.label}", width, LARGE, bold=True)
    among = f"{len(cases)} of the {len(cluster.cases):,} in its cluster, at distances to scale"
    shapes = [
        text(0, 8, heading, bold=True),
        text(0, 26, among, dim=True),
        ring(_RADIUS, FAINT),
        ring(max(radii[:voters]), zone),
        ring(_HOLE, FAINT),
        text(x, y, "?", "middle", bold=True),
    ]
    by_class = sorted(range(len(cases)), key=lambda i: cases[i].label)
    for i, (across, down) in zip(by_class, _directions(len(cases)), strict=True):
        ink, votes, side = colour(cases[i].label), i < voters, "start" if across > 0 else "end"
        hole, dot, rim = (
            f"{n(x + across * r)} {n(y + down * r)}" for r in (_HOLE, radii[i], _RADIUS + 8)
        )
        spoke = f'<path d="M{hole}L{dot}" stroke="{ink}" stroke-width="2"/>'
        label_at = x + across * (_RADIUS + 8) + copysign(5, across), y + down * (_RADIUS + 8)
        shapes.append(
            f"<g><title>{safe(f'{names[i]}: {classes[cases[i].label]}')}</title>{spoke * votes}"
            f'<path d="M{dot}L{rim}" {FAINT} stroke-dasharray="1 3"/>'
            f'<circle transform="translate({dot})" r="{5.5 if votes else 4}" '
            f'fill="{ink}" fill-opacity="{1 if votes else 0.25}" stroke="{ink}"/>'
            f"{text(*label_at, labels[i], side, dim=not votes)}</g>"
        )
    keys = canvas.class_keys(classes, (case.label for case in cases))
    key, end = canvas.legend([*keys, (zone, f"voters: {voters:,}")], y + _RADIUS + 10, width)
    return canvas.picture("A query among its neighbours", width, end, [*shapes, key])


def _directions(count: int) -> list[tuple[float, float]]:
    """Down the right side and up the left, at even heights, so that no two labels collide."""
    directions = []
    for side, many in ((1, count - count // 2), (-1, count // 2)):
        heights = [side * 0.95 * ((2 * i + 1) / many - 1) for i in range(many)]
        directions += [(side * sqrt(1 - down**2), down) for down in heights]
    return directions
