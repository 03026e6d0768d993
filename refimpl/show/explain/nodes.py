"""A node's derivation, in the order in which it happened: growing, pruning, and a leaf's class.

What differs by method is in the module of that name. Each has `introduction`, `scores_table`,
`winner_text`, `growing`, `pruning` and `leaf`.
"""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from refimpl.core.decisions import Check
from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.show.explain.checks import both_sides, comparisons, rule_text
from refimpl.show.explain.document import Block, Grid, Paragraph, Section
from refimpl.show.explain.figures import brief, counted, decimal, excerpt, listed
from refimpl.show.explain.leaves import STOPS
from refimpl.show.outline import (
    MOST_CLASSES,
    PRUNED,
    STOPPED,
    condition_text,
    counts_text,
    place_text,
    stop_text,
)
from refimpl.show.places import Place, Places, history, removed

MOST_CONDITIONS = 4
"""A longer way to a node is given by its two ends."""


def teacher(model: AnyModel) -> ModuleType:
    """The module that explains this model's method."""
    return import_module(f"{__package__}.{model.method.replace('-', '_')}")


def node_section(model: AnyModel, places: Places, place: Place, whole: bool = False) -> Section:
    """One place's derivation. With `whole`, no table is cut short."""
    title = f"Node{'s' * (len(place.nodes) > 1)} {places.span(place)}: {way_text(model, place)}"
    if len(place.nodes) > 1:
        return Section(title, _run(model, places, place))
    way: list[Block] = []
    if whole and len(place.path) > MOST_CONDITIONS:
        way.append(Paragraph(f"The whole way here: {way_text(model, place, None)}."))
    return Section(title, [*way, *_story(model, places, place, whole)])


def way_text(model: AnyModel, place: Place, most: int | None = MOST_CONDITIONS) -> str:
    """What is true of the rows that reach a place."""
    conditions = []
    for step in excerpt(place.path, most):
        more = len(place.nodes) - 1 if step is place.path[-1] else 0
        conditions.append(condition_text(model.schema, *step, step[1] + more) if step else "…")
    return ", ".join(conditions) or "the root"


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


def _story(model: AnyModel, places: Places, place: Place, whole: bool) -> Iterator[Block]:
    method, node = teacher(model), place.node
    first, *later = stages = history(node)
    opening = _opening(model, places, place)
    if origin := first.why.raised_from:
        moved = f"It is node {places.name(origin)}, raised and given the rows that now come here."
        mixed = " Such a leaf counts as pruned if it is mixed." * (first.stop == "pruned")
        yield Paragraph(f"{opening} {moved}{mixed}".strip())
    elif first.stop in STOPS and not first.why.scores:
        yield Paragraph(f"{opening} {STOPS[first.stop]}".strip())
    else:
        yield Paragraph(opening)
        yield from method.growing(model, Place([first], place.path), whole)
        yield Paragraph(_outcome(model, first))

    for stage, successor in zip(stages, [*later, None], strict=True):
        if stage.split and (checks := method.pruning(model, stage)):
            yield from checks
            yield Paragraph(_fate(model, places, successor))
    if later and "." not in places.name(node):
        gone = [places.name(each.node) for each in removed(place)]
        yield Paragraph(f"Nodes {gone[0]} to {gone[-1]} tell what stood below it before.")
    if node.split is None:
        yield from method.leaf(model, place)


def _opening(model: AnyModel, places: Places, place: Place) -> str:
    node, classes, name = place.node, model.schema.classes, places.name(place.node)
    gone = f"Pruning later removed this node, at node {name.partition('.')[0]}. " * ("." in name)
    held = [(count, name) for count, name in zip(node.counts, classes, strict=True) if count]
    if not held:
        return gone.strip()
    if len(held) > MOST_CLASSES:
        each = ", ".join(f"{decimal(count)} {name}" for count, name in held)
    else:
        each = listed(f"{brief(count)} {name}" for count, name in held)
    return f"{gone}Its {'cases' if model.method == 'case-based' else 'rows'}: {each}."


def _outcome(model: AnyModel, node: Node) -> str:
    """How growing ended."""
    if node.split is None:
        reason = PRUNED.get(node.stop or "") or STOPPED[node.stop or ""]
        return f"So it is a leaf: {reason}."
    branches = counted(len(node.present), "branch", "branches")
    return f"So it splits on {model.schema.names[node.split.attribute]}, into {branches}."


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
    return f"It is a leaf, since {listed(held)}."


def _held_text(model: AnyModel, check: Check) -> str:
    left, right = both_sides(check)
    return f"{rule_text(model.method, check)} ({left}, against {right})"


def _as_grown(node: Node) -> Node:
    """The node whose scores chose this one's split: itself, unless C4.5 raised it."""
    while node.why.raised_from is not None:
        node = node.why.raised_from
    return history(node)[0] if node.why.replaced else node


def _run(model: AnyModel, places: Places, place: Place) -> list[Block]:
    """Neighbouring segment leaves of one label, a row for each."""
    (parent, first), rows = place.path[-1], []
    for branch, node in enumerate(place.nodes, first):
        check = next(check for check in node.why.checks if check.holds)
        rule = stop_text(node.stop) or check.rule
        if check.relation:
            rule = f"{rule_text(model.method, check)} ({decimal(check.value or 0)})"
        segment = place_text(model.schema, Place([node], ((parent, branch),)))
        rows.append(
            [places.name(node), segment, counts_text(node.counts, model.schema.classes), rule]
        )
    text = (
        f"These {len(rows):,} neighbouring segments are all leaves. Each takes its most common "
        f"class, or if it is empty its parent's: {model.schema.classes[place.node.label]}."
    )
    return [Paragraph(text, "reading"), Grid(["node", "segment", "mass", "a leaf, because"], rows)]
