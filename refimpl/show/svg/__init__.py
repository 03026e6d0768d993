"""Pictures as SVG: a tree, intervals over their segments, and a query among its neighbours."""

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.core.schema import Query
from refimpl.methods import AnyModel
from refimpl.read import read_query
from refimpl.show.cuts import short_cuts
from refimpl.show.outline import Outline
from refimpl.show.places import Places, require_record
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
    return draw_tree(Outline(model, empty, short_cuts(model), values), width)


def intervals_svg(model: AnyModel, attribute: str | None = None, node: int | str = 0) -> Svg:
    """An uncertain tree's training values at one node, over their segments.

    The attribute is by default the one that the node splits on, or at a leaf the first that is not
    nominal.
    """
    from refimpl import uncertain
    from refimpl.show.segments import pooled
    from refimpl.show.svg.intervals import draw_intervals

    if not isinstance(model, uncertain.Model):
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
    if not any(row.values[position] for row in at.why.rows):
        raise InvalidRequest(f"no row at node {node} has a value for {quoted(attribute)}")
    return draw_intervals(model, at, position, pooled(model, at, position))


def neighbours_svg(model: AnyModel, query: Query) -> Svg:
    """A query, given as for `predict`, among the nearest cases of a case-based classifier."""
    from refimpl import case_based
    from refimpl.show.svg.neighbours import draw_neighbours

    if not isinstance(model, case_based.Model):
        raise InvalidRequest(f"only a case-based model has neighbours; this one is {model.method}")
    return draw_neighbours(model, read_query(model, query))
