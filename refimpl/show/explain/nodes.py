"""A node's derivation: the verdict, and then growing, pruning, and a leaf's class."""

from collections.abc import Iterator

from refimpl.core.information import is_pure
from refimpl.core.tree import Node
from refimpl.show.explain.decisions import check_text
from refimpl.show.explain.document import Block, Heading, Paragraph, Section, Tree, Verdict, Way
from refimpl.show.explain.figures import brief, listed
from refimpl.show.explain.teacher import Teacher
from refimpl.show.outline import Outline
from refimpl.show.places import Place, history
from refimpl.show.words import conditions, counted


def node_section(teacher: Teacher, place: Place) -> Section:
    """One place's derivation."""
    names = [teacher.places.name(node) for node in (*(up for up, _ in place.path), place.node)]
    way = list(zip(names, ["the root", *conditions(teacher.model.schema, place.path)], strict=True))
    blocks = [Way(way), *_verdict(teacher, place), *_story(teacher, place)]
    return Section(f"Node {names[-1]}: {way[-1][1]}", blocks)


def leaf_text(teacher: Teacher, node: Node) -> str:
    """The rule that made a leaf one."""
    why, reason = node.why, teacher.method.reason(node).removeprefix("pruned: ")
    if node.stop == "empty" and not any(node.counts):
        return "No training row comes this way, so it is a leaf."
    if node.stop == "pure" and is_pure(node.counts):
        return "Its rows are all of one class, so it is a leaf."
    if why.raised_from and not why.replaced:
        return "It is a leaf of a subtree that pruning raised."
    checks = why.pruning if why.replaced else why.checks
    held = listed(check_text(check) for check in checks if check.holds and check.relation)
    lead = "Pruning made it a leaf" if why.replaced else "It is a leaf"
    return f"{lead}: {reason or node.stop}.{f' What holds: {held}.' * bool(held)}"


def as_grown(node: Node) -> Node:
    """The node whose scores chose this one's split: itself, unless C4.5 raised it."""
    while node.why.raised_from is not None:
        node = node.why.raised_from
    return history(node)[0]


def _verdict(teacher: Teacher, place: Place) -> Iterator[Block]:
    """What the node is, and a drawing of what pruning removed from it."""
    (node, path), name = place, teacher.places.name(place.node)
    *before, _ = history(node)
    text = f"Pruning later removed this node, at node {name.partition('.')[0]}. " * ("." in name)
    if node.split:
        branches = counted(len(node.present), "branch", "branches")
        text += f"It splits on {teacher.names[node.split.attribute]}, into {branches}."
        text += " Pruning raised this split from lower down." * bool(before)
    else:
        text += f"{leaf_text(teacher, node)} Its class is {teacher.classes[node.label]}."
    yield Verdict(text)
    if before:
        outline = Outline(teacher.model)
        yield Paragraph("This is what stood here before pruning:")
        yield Tree(outline.tree(Place(before[0], path), grown=True), teacher.places.name)
        yield from map(Paragraph, outline.notes())
        yield Heading("How that grew")


def _story(teacher: Teacher, place: Place) -> Iterator[Block]:
    node, name = place.node, teacher.places.name
    first, *later = stages = history(node)
    counts = zip(node.counts, teacher.classes, strict=True)
    if rows := listed((f"{brief(count)} {label}" for count, label in counts if count), most=99):
        yield Paragraph(f"Its rows: {rows}.")
    if origin := first.why.raised_from:
        mixed = " Such a leaf counts as pruned if it is mixed." * (first.stop == "pruned")
        yield Paragraph(f"It is node {name(origin)}, raised and given these rows.{mixed}")
    elif rows:
        yield from teacher.growing(first)

    for stage, successor in zip(stages, [*later, None], strict=True):
        if stage.split and stage.why.pruning:
            yield from teacher.pruning(stage)
            if successor and successor.split and (raised := successor.why.raised_from):
                yield Paragraph(
                    f"So its heaviest branch, node {name(raised)}, is raised in its place with all "
                    f"the rows. It now splits on {teacher.names[successor.split.attribute]}, and "
                    "is pruned again."
                )
            else:
                yield Paragraph(f"So the split {'gives way to a leaf' if successor else 'stays'}.")
    if node.split is None:
        yield from teacher.leaf(place)
