"""The nearest cases of a query's cluster, each on a line as long as its distance."""

from collections.abc import Sequence

from refimpl.case_based import Model
from refimpl.core.errors import InvalidRequest
from refimpl.core.numerals import show_rounded
from refimpl.core.schema import Query, Value
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.colours import colour
from refimpl.show.methods.case_based import distance_of, other_cases
from refimpl.show.svg import canvas
from refimpl.show.svg.canvas import LARGE, Svg, length, n, rect, text
from refimpl.show.words import row_name

MOST_CASES = 18
_TOP, _ROW, _PLOT = 48, 18, 220
_VOTERS = 'fill-opacity=".12"'


def neighbours_svg(model: AnyModel, query: Query) -> Svg:
    """A query, given as for `predict`, among the nearest cases of a case-based classifier."""
    if not isinstance(model, Model):
        raise InvalidRequest(f"only a case-based model has neighbours; this one is {model.method}")
    return draw_neighbours(model, read_query(model, query))


def draw_neighbours(model: Model, query: Sequence[Value]) -> Svg:
    """The picture for a query that has been read already."""
    prediction = model.predict_values(query)
    voters = len(prediction.nearest)
    cases = [*prediction.nearest, *other_cases(model, query, prediction, MOST_CASES)][:MOST_CASES]
    away = [distance_of(case.distance, model.settings.p) for case in cases]
    names = [row_name(model.table, case.case) for case in cases]
    labels = [f"{name} · {show_rounded(d, 3)}" for name, d in zip(names, away, strict=True)]
    heading = f"query ⇒ {prediction.label}"
    among = f"{len(cases)} of the {len(prediction.cluster.cases):,} in its cluster, by distance"
    left = max(map(length, labels)) + 16
    width = max(left + _PLOT + 10, length(heading, LARGE, bold=True))
    foot = _TOP + _ROW * len(cases)
    shapes = [
        text(0, 8, heading, bold=True),
        text(0, 28, among, dim=True),
        rect(0, _TOP, width, _ROW * min(voters, len(cases)), _VOTERS),
        f'<path d="M{left} {_TOP}V{foot}" stroke="currentColor"/>',
    ]
    for i, case in enumerate(cases):
        x = left + _PLOT * (away[i] / max(away) if away[i] else 0)
        y, ink = _TOP + _ROW * (i + 0.5), colour(case.label)
        shapes += [
            text(left - 10, y, labels[i], "end", dim=i >= voters),
            f'<path d="M{left} {n(y)}H{n(x)}" stroke="{ink}" stroke-width="2"/>',
            f'<circle cx="{n(x)}" cy="{n(y)}" r="5" fill="{ink}"/>',
        ]
    keys = canvas.class_keys(model.schema.classes, (case.label for case in cases))
    keys.append((_VOTERS, f"voters: {voters:,}"))
    return canvas.picture("A query among its neighbours", width, foot + 4, shapes, keys)
