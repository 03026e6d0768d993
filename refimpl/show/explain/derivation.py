"""A whole model's derivation, or the part of it that was asked for."""

from collections.abc import Iterator
from typing import cast

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.numerals import show_value
from refimpl.exact import Rational
from refimpl.methods import AnyModel, parameters_of
from refimpl.show.explain.document import Block, Paragraph, Section, Working
from refimpl.show.explain.figures import counted
from refimpl.show.explain.nodes import teacher
from refimpl.show.places import Place, Places, branches, removed_branches, require_record
from refimpl.show.text import tree_lines


def introduction(model: AnyModel) -> list[Block]:
    """The table and the parameters, then all that the method does before it grows its tree."""
    require_record(model)
    assert model.table is not None
    sizes = (
        f"N = {counted(len(model.table), 'row')}, "
        f"{counted(len(model.schema.attributes), 'attribute')} and "
        f"{counted(len(model.schema.classes), 'class', 'classes')}."
    )
    scalars = [name for name, p in parameters_of(model.method).items() if p.rule.kind != "table"]
    settings = ", ".join(f"{name} = {_setting(getattr(model.settings, name))}" for name in scalars)
    figures = "Decimals are rounded for show; the scores were compared exactly."
    return [
        Paragraph(f"{sizes} Parameters: {settings}. {figures}"),
        *teacher(model).introduction(model),
    ]


def extent(places: Places, node: int | str | None, depth: int | None) -> tuple[Place, int | None]:
    """Where an explanation starts, and how far down it goes: a node alone, unless told more."""
    if depth is not None and (not isinstance(depth, int) or depth < 0):
        raise InvalidRequest(f"the depth must be a whole number of at least 0, not {quoted(depth)}")
    return (places.root, depth) if node is None else (places.find(node), depth or 0)


def explained(top: Place, depth: int | None) -> Iterator[Place]:
    """The places from `top` down, those that pruning removed among them."""
    pending = [top]
    while pending:
        yield (place := pending.pop())
        if depth is None or len(place.path) - len(top.path) < depth:
            pending += reversed(removed_branches(place) + branches(place))


def tree_section(model: AnyModel, places: Places, top: Place, depth: int | None) -> Section:
    """The tree with its nodes' names, to one level below those that are explained."""
    lines = tree_lines(model, top, None if depth is None else depth + 1)
    names = [places.span(place) for place, _ in lines]
    widest = max(map(len, names))
    numbered = [f"{name:>{widest}}  {line}" for name, (_, line) in zip(names, lines, strict=True)]
    heading = f"The tree from node {names[0]}" if top.path else "The finished tree"
    if depth is not None and any(
        len(p.path) - len(top.path) > depth and p.node.split for p, _ in lines
    ):
        heading += f", to depth {len(top.path) + depth + 1}"
    return Section(heading, [Working(numbered)])


def _setting(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else show_value(cast(Rational, value))
