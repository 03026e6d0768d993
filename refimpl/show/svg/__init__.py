"""Pictures as SVG: a tree, intervals over their segments, and a query among its neighbours."""

from refimpl.core.schema import Query
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.outline import Outline
from refimpl.show.svg.canvas import Svg
from refimpl.show.svg.tree import WIDTH, draw_tree


def to_svg(
    model: AnyModel, width: float = WIDTH, query: Query | None = None, empty: bool = False
) -> Svg:
    """The model's tree: from the top down if that fits so many pixels, else as an outline.

    With a `query`, each leaf that it reaches shows its part, and the other nodes are faint. With
    `empty`, the empty leaves that change no label are drawn too.
    """
    values = None if query is None else read_query(model, query)
    return draw_tree(Outline(model, empty, short=True, query=values), width)
