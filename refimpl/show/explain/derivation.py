"""What an explanation says of a whole model: its overview, and its tree."""

from collections.abc import Iterator, Sequence
from typing import Any

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.numerals import show_value
from refimpl.core.schema import Value
from refimpl.methods import parameters_of
from refimpl.show.explain.document import Block, Grid, Heading, NodeName, Paragraph, Section, Tree
from refimpl.show.explain.figures import listed
from refimpl.show.explain.teacher import Teacher
from refimpl.show.outline import Outline
from refimpl.show.places import Place, Places, descendants, removed
from refimpl.show.rows import value_text
from refimpl.show.words import counted, way_text

MOST_PRUNED = 8


def overview(teacher: Teacher) -> Iterator[Block]:
    """What the tree comes to, the parameters, and all that the method does before it grows."""
    model = teacher.model
    if readings := listed(reading.name for reading in teacher.steps.readings):
        yield Heading(f"Readings in force: {readings}")
        for step in teacher.steps.replaced:
            text, whose = teacher.formulas.rule(step)
            yield Paragraph(f"{step}: {text}", whose)
    yield from (*teacher.summary(), *_pruned(teacher), Heading("The data and the parameters"))
    scalars = [name for name, p in parameters_of(model.method).items() if p.rule.kind != "table"]
    settings = ", ".join(f"{name} = {_setting(getattr(model.settings, name))}" for name in scalars)
    yield Paragraph(
        f"N = {counted(len(model.table), 'row')}, {counted(len(teacher.names), 'attribute')} and "
        f"{counted(len(teacher.classes), 'class', 'classes')}. Parameters: {settings}. "
        "Decimals are rounded only for show."
    )
    told: list[Block] = []  # a formula that several steps rest on is given once
    for block in teacher.introduction():
        if not (isinstance(block, Paragraph) and block.standing and block in told):
            told.append(block)
    yield from told


def extent(places: Places, node: int | str | None, depth: int | None) -> tuple[Place, int | None]:
    """Where an explanation starts, and how far down it goes: a node alone, unless told more."""
    if depth is not None and (not isinstance(depth, int) or depth < 0):
        raise InvalidRequest(f"the depth must be a whole number of at least 0, not {quoted(depth)}")
    return (places.root, depth) if node is None else (places.find(node), depth or 0)


def tree_section(teacher: Teacher, top: Place, depth: int | None) -> Section:
    """The tree with its nodes' names, to one level below those that are explained."""
    outline, name = Outline(teacher.model), teacher.places.name
    root = outline.tree(top, None if depth is None else depth + 1)
    heading = f"The tree from node {name(top.node)}" if top.path else "The finished tree"
    if depth is not None and any(item.kind == "split" and not item.below for item in root.walk()):
        heading += f", to depth {len(top.path) + depth + 1}"
    return Section(heading, [Tree(root, name), *map(Paragraph, outline.notes())])


def query_section(teacher: Teacher, values: Sequence[Value], name: str = "Query") -> Section:
    """The derivation of one query's class."""
    prediction = teacher.model.predict_values(values)
    cells = list(zip(teacher.model.schema.attributes, values, strict=True))
    text = ", ".join(f"{a.name} = {value_text(a, v)}" for a, v in cells if v is not None)
    if missing := listed((a.name for a, v in cells if v is None), most=6):
        text += f"{'. ' * bool(text)}Missing, or unknown to the model: {missing}"
    blocks = [*[Paragraph(f"{text}.")] * bool(text), *teacher.query(values, prediction)]
    return Section(f"{name} ⇒ {prediction.label}", blocks)


def _pruned(teacher: Teacher) -> list[Block]:
    """The splits that were replaced after the tree had grown, those that lost most nodes first."""
    gone = [(len(list(removed(place))), place) for place in descendants(teacher.places.root)]
    rows = [
        [
            NodeName(teacher.places.name(node)),
            f"{count:,}",
            "a raised branch" if node.split else f"a leaf, {teacher.classes[node.label]}",
            way_text(teacher.model.schema, path[-1:]),
        ]
        for count, (node, path) in sorted(gone, key=lambda pair: -pair[0])
        if count
    ]
    grid = Grid(["node", "nodes removed", "it became", "its branch"], rows[:MOST_PRUNED])
    largest = f" These are the {MOST_PRUNED} largest." * (len(rows) > MOST_PRUNED)
    text = f"Pruning replaced {counted(len(rows), 'subtree')}.{largest}"
    return [Heading("What pruning removed"), Paragraph(text), grid] if rows else []


def _setting(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else show_value(value)
