"""A whole model's derivation, or the part of it that was asked for."""

from typing import cast

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.numerals import show_value
from refimpl.exact import Rational
from refimpl.methods import AnyModel, parameters_of
from refimpl.show.explain.document import Block, Grid, Heading, NodeName, Paragraph, Section, Tree
from refimpl.show.explain.nodes import teacher
from refimpl.show.outline import Outline
from refimpl.show.places import Place, Places, descendants, removed, require_record
from refimpl.show.words import conditions, counted

MOST_PRUNED = 8


def overview(model: AnyModel, places: Places) -> list[Block]:
    """What the tree comes to, the parameters, and all that the method does before it grows."""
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
        *teacher(model).summary(model, places),
        *_pruned(model, places),
        Heading("The data and the parameters"),
        Paragraph(f"{sizes} Parameters: {settings}. {figures}"),
        *teacher(model).introduction(model),
    ]


def extent(places: Places, node: int | str | None, depth: int | None) -> tuple[Place, int | None]:
    """Where an explanation starts, and how far down it goes: a node alone, unless told more."""
    if depth is not None and (not isinstance(depth, int) or depth < 0):
        raise InvalidRequest(f"the depth must be a whole number of at least 0, not {quoted(depth)}")
    return (places.root, depth) if node is None else (places.find(node), depth or 0)


def tree_section(model: AnyModel, places: Places, top: Place, depth: int | None) -> Section:
    """The tree with its nodes' names, to one level below those that are explained."""
    outline = Outline(model)
    root = outline.tree(top, None if depth is None else depth + 1)
    heading = f"The tree from node {places.name(top.node)}" if top.path else "The finished tree"
    if depth is not None and any(item.kind == "split" and not item.below for item in root.walk()):
        heading += f", to depth {len(top.path) + depth + 1}"
    return Section(heading, [Tree(root, places.name), *map(Paragraph, outline.notes())])


def _pruned(model: AnyModel, places: Places) -> list[Block]:
    """The splits that were replaced after the tree had grown, those that cost most nodes first."""
    gone = [(len(list(removed(place))), place) for place in descendants(places.root)]
    rows = [
        [
            NodeName(places.name(node)),
            f"{count:,}",
            "a raised branch" if node.split else f"a leaf, {model.schema.classes[node.label]}",
            "".join(conditions(model.schema, path[-1:])) or "the root",
        ]
        for count, (node, path) in sorted(gone, key=lambda pair: -pair[0])
        if count
    ]
    grid = Grid(["node", "nodes removed", "it became", "its branch"], rows[:MOST_PRUNED])
    largest = f" These are the {MOST_PRUNED} largest." * (len(rows) > MOST_PRUNED)
    text = f"Pruning replaced {counted(len(rows), 'subtree')}.{largest}"
    return [Heading("What pruning removed"), Paragraph(text), grid] if rows else []


def _setting(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else show_value(cast(Rational, value))
