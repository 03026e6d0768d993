"""A node's derivation: the verdict, and then growing, pruning, and a leaf's class.

What differs by method is in the module of that name. Each has `summary`, `introduction`,
`scores_table`, `winner_text`, `growing`, `pruning` and `leaf`.
"""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from refimpl.core.decisions import Check
from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.show.explain.checks import both_sides, comparisons, rule_text
from refimpl.show.explain.document import (
    Block,
    Grid,
    Heading,
    Paragraph,
    Section,
    Tree,
    Verdict,
    Way,
)
from refimpl.show.explain.figures import brief, decimal, listed
from refimpl.show.explain.leaves import STOPS
from refimpl.show.outline import Outline
from refimpl.show.places import Place, Places, history
from refimpl.show.words import MOST_CLASSES, PRUNED, conditions, counted


def teacher(model: AnyModel) -> ModuleType:
    """The module that explains this model's method."""
    return import_module(f"{__package__}.{model.method.replace('-', '_')}")


def node_section(model: AnyModel, places: Places, place: Place, whole: bool = False) -> Section:
    """One place's derivation. With `whole`, no table is cut short."""
    names = [places.name(node) for node in (*(above for above, _ in place.path), place.node)]
    steps = list(zip(names, ["the root", *conditions(model.schema, place.path)], strict=True))
    blocks = [Way(steps), *_verdict(model, places, place), *_story(model, places, place, whole)]
    return Section(f"Node {names[-1]}: {steps[-1][1]}", blocks)


def scores_table(model: AnyModel, node: Node) -> Grid | None:
    """The candidates' scores at a node, as it grew; None if it became a leaf before any scoring."""
    grown = _as_grown(node)
    return teacher(model).scores_table(model, grown) if grown.why.scores else None


def what_decided(model: AnyModel, node: Node) -> str:
    """The contest that gave a split its attribute, or the rule that made a leaf one."""
    if node.split is None:
        return _leaf_text(model, node)
    raised = "Pruning raised this split from lower down. There: " if node.why.raised_from else ""
    return f"{raised}{teacher(model).winner_text(model, _as_grown(node))}"


def _verdict(model: AnyModel, places: Places, place: Place) -> Iterator[Block]:
    """What the node is, and a drawing of what pruning removed from it."""
    (node, path), name = place, places.name(place.node)
    *before, _ = history(node)
    text = f"Pruning later removed this node, at node {name.partition('.')[0]}. " * ("." in name)
    if node.split:
        branches = counted(len(node.present), "branch", "branches")
        text += f"It splits on {model.schema.names[node.split.attribute]}, into {branches}."
        text += " Pruning raised this split from lower down." * bool(before)
    else:
        text += f"{_leaf_text(model, node)} Its class is {model.schema.classes[node.label]}."
    yield Verdict(text)
    if before:
        outline = Outline(model)
        yield Paragraph("This is what stood here before pruning:")
        yield Tree(outline.tree(Place(before[0], path), grown=True), places.name)
        yield from map(Paragraph, outline.notes())
        yield Heading("How that grew")


def _story(model: AnyModel, places: Places, place: Place, whole: bool) -> Iterator[Block]:
    method, node = teacher(model), place.node
    first, *later = stages = history(node)
    opening = _opening(model, node)
    if origin := first.why.raised_from:
        moved = f"It is node {places.name(origin)}, raised and given the rows that now come here."
        mixed = " Such a leaf counts as pruned if it is mixed." * (first.stop == "pruned")
        yield Paragraph(f"{opening} {moved}{mixed}".strip())
    elif any(node.counts):
        yield Paragraph(opening)
        yield from method.growing(model, Place(first, place.path), whole)

    for stage, successor in zip(stages, [*later, None], strict=True):
        if stage.split and (checks := method.pruning(model, stage)):
            yield from checks
            yield Paragraph(_fate(model, places, successor))
    if node.split is None:
        yield from method.leaf(model, place)


def _opening(model: AnyModel, node: Node) -> str:
    classes = model.schema.classes
    held = [(count, name) for count, name in zip(node.counts, classes, strict=True) if count]
    if not held:
        return ""
    if len(held) > MOST_CLASSES:
        each = ", ".join(f"{decimal(count)} {name}" for count, name in held)
    else:
        each = listed(f"{brief(count)} {name}" for count, name in held)
    return f"Its rows: {each}."


def _fate(model: AnyModel, places: Places, successor: Node | None) -> str:
    """How one round of pruning ended."""
    if successor is None:
        return "So the split stays."
    if successor.split is None:
        return "So the split gives way to a leaf."
    assert successor.why.raised_from is not None
    return (
        f"So its heaviest branch, node {places.name(successor.why.raised_from)}, is raised in its "
        f"place with all the rows. It now splits on {model.schema.names[successor.split.attribute]}"
        ", and is pruned again."
    )


def _leaf_text(model: AnyModel, node: Node) -> str:
    if node.why.raised_from and not node.why.replaced:
        return "It is a leaf of a subtree that pruning raised."
    if node.stop == "no-candidates" and node.why.scores and model.method == "c45":
        return f"{teacher(model).winner_text(model, node)} So it is a leaf."
    if node.stop in STOPS:
        return STOPS[node.stop]
    checks = node.why.pruning if node.why.replaced else node.why.checks
    held = [
        _held_text(model, c) for c in comparisons(checks) if c.holds and c.rule != "branch-vs-tree"
    ]
    lead = "Pruning made it a leaf" if node.why.replaced else "It is a leaf"
    return f"{lead}{f' ({PRUNED[node.stop]})' if node.stop in PRUNED else ''}: {listed(held)}."


def _held_text(model: AnyModel, check: Check) -> str:
    left, right = both_sides(check)
    return f"{rule_text(model.method, check)} ({left}, against {right})"


def _as_grown(node: Node) -> Node:
    """The node whose scores chose this one's split: itself, unless C4.5 raised it."""
    while node.why.raised_from is not None:
        node = node.why.raised_from
    return history(node)[0] if node.why.replaced else node
