"""A node's derivation: the verdict, and then growing, pruning, and a leaf's class."""

from collections.abc import Iterator

from refimpl.core.errors import counted
from refimpl.core.information import is_pure
from refimpl.core.tree import Node
from refimpl.show.explain.document import Block, Heading, Section, Verdict
from refimpl.show.explain.figures import apart, brief, listed
from refimpl.show.explain.teacher import Teacher
from refimpl.show.places import Place, history
from refimpl.show.words import conditions


def node_section(teacher: Teacher, place: Place) -> Section:
    """One place's derivation."""
    names = [teacher.places.names[node] for node in (*(up for up, _ in place.path), place.node)]
    way = list(zip(names, ["the root", *conditions(teacher.model.schema, place.path)], strict=True))
    blocks = [*_verdict(teacher, place), *_story(teacher, place)]
    return Section(f"Node {names[-1]}: {way[-1][1]}", blocks, way)


def what_decided(teacher: Teacher, node: Node) -> list[Block]:
    """The contest that gave a split its attribute, or the rule that made a leaf one; and scores."""
    grown = node
    while grown.why.raised_from is not None:
        grown = grown.why.raised_from
    grown = history(grown)[0]
    raised = "Pruning raised this split from lower down. There: " if node.why.raised_from else ""
    text = raised + teacher.winner_text(grown) if node.split else _why_a_leaf(teacher, node)
    return [text, teacher.scores_table(grown)] if grown.why.scores else [text]


def _why_a_leaf(teacher: Teacher, node: Node) -> str:
    why, reason = node.why, teacher.method.reason(node).removeprefix("pruned: ")
    if node.stop == "empty" and not any(node.counts):
        return "No training row comes this way, so it is a leaf."
    if node.stop == "pure" and is_pure(node.counts):
        return "Its rows are all of one class, so it is a leaf."
    if why.raised_from and not why.replaced:
        return "It is a leaf of a subtree that pruning raised."
    held = listed(
        f"{rule} ({f' {relation} '.join(apart(value, threshold))})"
        for rule, holds, value, relation, threshold in (why.pruning if why.replaced else why.checks)
        if holds and value is not None and threshold is not None
    )
    lead = "Pruning made it a leaf" if why.replaced else "It is a leaf"
    return f"{lead}: {reason or node.stop}.{f' What holds: {held}.' * bool(held)}"


def _verdict(teacher: Teacher, place: Place) -> Iterator[Block]:
    """What the node is, and a drawing of what pruning removed from it."""
    (node, path), name = place, teacher.places.names[place.node]
    *before, _ = history(node)
    text = ""
    if "." in name:
        text = f"Pruning later removed this node, at node {name.partition('.')[0]}. "
    if node.split:
        branches = counted(len(node.present), "branch", "branches")
        if empty := sum(not any(child.counts) for child in node.present):
            branches += f", {empty:,} of them empty"
        text += f"It splits on {teacher.names[node.split.attribute]}, into {branches}."
        if before:
            text += " Pruning raised this split from lower down."
    else:
        text += f"{_why_a_leaf(teacher, node)} Its class is {teacher.classes[node.label]}."
    yield Verdict(text)
    if before:
        yield "This is what stood here before pruning:"
        yield from (*teacher.drawing(Place(before[0], path), grown=True), Heading("How that grew"))


def _story(teacher: Teacher, place: Place) -> Iterator[Block]:
    node, names = place.node, teacher.places.names
    first, *later = stages = history(node)
    counts = zip(node.counts, teacher.classes, strict=True)
    if rows := listed((f"{brief(count)} {label}" for count, label in counts if count), most=99):
        yield f"Its rows: {rows}."
    if origin := first.why.raised_from:
        mixed = " Such a leaf counts as pruned if it is mixed." * (first.stop == "pruned")
        yield f"It is node {names[origin]}, raised and given these rows.{mixed}"
    elif rows:
        yield from teacher.growing(first)

    for stage, successor in zip(stages, [*later, None], strict=True):
        if stage.split and stage.why.pruning and (checks := [*teacher.pruning(stage)]):
            yield from (Heading("Pruning"), *checks)
            if successor and successor.split and (raised := successor.why.raised_from):
                yield (
                    f"So its heaviest branch, node {names[raised]}, is raised in its place with "
                    f"all the rows. It now splits on {teacher.names[successor.split.attribute]}, "
                    "and is pruned again."
                )
            else:
                yield f"So the split {'gives way to a leaf' if successor else 'stays'}."
    if node.split is None:
        yield from teacher.leaf(place)
