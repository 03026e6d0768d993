"""What an explanation says of a whole model, and of a query."""

from collections.abc import Iterator, Sequence
from typing import Any

from refimpl.core.cells import show_uncertain
from refimpl.core.errors import InvalidRequest, counted, quoted
from refimpl.core.numerals import show_value
from refimpl.core.schema import Attribute, Value
from refimpl.methods import AnyModel, parameters_of
from refimpl.show.explain.document import Block, Grid, Heading, Rule, Section
from refimpl.show.explain.figures import listed
from refimpl.show.explain.teacher import Teacher, teacher_of
from refimpl.show.places import Place, removed, require_record
from refimpl.show.words import conditions

MOST_PRUNED = 8


def overview(teacher: Teacher) -> Iterator[Block]:
    """What the tree comes to, the parameters, and all that the method does before it grows."""
    model = teacher.model
    if readings := listed(reading.name for reading in teacher.steps.readings):
        yield Heading(f"Readings in force: {readings}")
        for step in teacher.steps.replaced:
            text, whose = teacher.formulas.rule(step)
            yield Rule(f"{step}: {text}", whose)
    yield from (*teacher.summary(), *_pruned(teacher), Heading("The data and the parameters"))
    scalars = [name for name, p in parameters_of(model.method).items() if p.rule.kind != "table"]
    settings = ", ".join(f"{name} = {_setting(getattr(model.settings, name))}" for name in scalars)
    yield (
        f"N = {counted(len(model.table), 'row')}, {counted(len(teacher.names), 'attribute')} and "
        f"{counted(len(teacher.classes), 'class', 'classes')}. Parameters: {settings}. "
        "Decimals are rounded only for show."
    )
    told: list[Block] = []  # a formula that several steps rest on is given once
    for block in teacher.introduction():
        if not (isinstance(block, Rule) and block in told):
            told.append(block)
    yield from told


def extent(
    model: AnyModel, node: int | str | None, depth: int | None
) -> tuple[Teacher, Place, int | None]:
    """Who explains, from where, and how far down: a node alone, unless told more."""
    require_record(model)
    if depth is not None and (not isinstance(depth, int) or depth < 0):
        raise InvalidRequest(f"the depth must be a whole number of at least 0, not {quoted(depth)}")
    teacher = teacher_of(model, whole=node is not None and not depth)
    if node is None:
        return teacher, Place(model.tree), depth
    return teacher, teacher.places.find(node), depth or 0


def query_section(teacher: Teacher, values: Sequence[Value], name: str = "Query") -> Section:
    """The derivation of one query's class."""
    prediction = teacher.model.predict_values(values)
    cells = list(zip(teacher.model.schema.attributes, values, strict=True))
    blocks: list[Block] = []
    if known := ", ".join(f"{a.name} = {_value(a, v)}" for a, v in cells if v is not None):
        blocks.append(f"{known}.")
    if missing := listed((a.name for a, v in cells if v is None), most=6):
        blocks.append(f"Missing, or unknown to the model: {missing}.")
    blocks += teacher.query(values, prediction)
    return Section(f"{name} ⇒ {prediction.label}", blocks)


def _pruned(teacher: Teacher) -> list[Block]:
    """The splits that were replaced after the tree had grown, those that lost most nodes first."""
    gone = [(len(list(removed(place))), place) for place in teacher.places.kept]
    rows = [
        [
            teacher.link(node),
            f"{count:,}",
            "a raised branch" if node.split else f"a leaf, {teacher.classes[node.label]}",
            "".join(conditions(teacher.model.schema, path[-1:])) or "the root",
        ]
        for count, (node, path) in sorted(gone, key=lambda pair: -pair[0])
        if count
    ]
    if not rows:
        return []
    text = f"Pruning replaced {counted(len(rows), 'subtree')}."
    if len(rows) > MOST_PRUNED:
        text += f" These are the {MOST_PRUNED} largest."
    grid = Grid(["node", "nodes removed", "it became", "its branch"], rows[:MOST_PRUNED])
    return [Heading("What pruning removed"), text, grid]


def _value(attribute: Attribute, value: Any) -> str:
    if attribute.kind == "nominal":
        return str(attribute.values[value])
    return show_uncertain(value) if isinstance(value, tuple) else show_value(value)


def _setting(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else show_value(value)
