"""A tree as people see it, whether in text or in a picture: its nodes and branches, in words."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from refimpl.core.numerals import show_rounded, show_value
from refimpl.core.schema import Schema
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational, approximate
from refimpl.methods import AnyModel
from refimpl.show.places import Place
from refimpl.show.terminal import width

BLANK = "(missing)"
MOST_CLASSES = 4
"""More classes than this at a node are too many to take in at a glance."""
_WIDEST_COUNTS = 58

PRUNED = {
    "support": "too little support",
    "cost-ratio": "cost ratio too high",
    "test-cost": "test too dear",
    "all-conditions": "every condition holds",
    "total-cost": "cheaper as a leaf",
    "purity": "pure enough",
    "collapsed": "splitting gained nothing",
    "pruned": "fewer errors estimated",
}
"""The stop reasons that are a pruning rule's, in words."""
STOPPED = {"no-candidates": "nothing to split on", "few-cases": "too few to split"}
"""The other reasons why a leaf may hold more than one class."""

TITLES = {
    "cost-sensitive": "The cost-sensitive tree",
    "case-based": "The case-based classifier",
    "uncertain": "The uncertain tree",
    "c45": "The C4.5 tree",
}

Kind = Literal["split", "leaf", "pruned", "blank"]
"""A `blank` leaf holds no rows, or those whose value is missing."""


class Entry(NamedTuple):
    """All that a tree says about one place. `title` is a split's question or a leaf's class."""

    kind: Kind
    branch: str
    title: str
    counts: str
    remark: str


def title(model: AnyModel) -> str:
    """The method, and what it predicts."""
    return f"{TITLES[model.method]} for {model.schema.target}"


def entry(model: AnyModel, place: Place) -> Entry:
    """The place in words."""
    node, schema = place.node, model.schema
    branch, counts = place_text(schema, place), counts_text(place.counts, schema.classes)
    if node.split is not None:
        question = f"{schema.names[node.split.attribute]}?"
        return Entry("split", branch, question, counts, cost_text(model, node, place.path))
    remark = stop_text(node.stop) if len(place.nodes) == 1 else f"{len(place.nodes)} segments"
    return Entry(_leaf_kind(schema, place), branch, schema.classes[node.label], counts, remark)


def _leaf_kind(schema: Schema, place: Place) -> Kind:
    stops = {node.stop for node in place.nodes} - {"empty"}
    if stops & PRUNED.keys():
        return "pruned"
    return "blank" if not stops or (place.path and is_blank(schema, *place.path[-1])) else "leaf"


def is_blank(schema: Schema, node: Node, branch: int) -> bool:
    """Whether this is the branch for rows whose value is missing."""
    assert node.split is not None
    attribute, cuts = node.split
    return branch >= (len(schema.attributes[attribute].values) if cuts is None else len(cuts) + 1)


def branch_text(schema: Schema, node: Node, first: int, last: int | None = None) -> str:
    """What is true of the attribute in one branch of a split, or in a run of them."""
    assert node.split is not None
    cuts, last = node.split.cuts, first if last is None else last
    if is_blank(schema, node, first):
        return BLANK
    if cuts is None:
        return schema.attributes[node.split.attribute].values[first]
    if first == 0:
        return "any value" if last == len(cuts) else f"≤ {show_value(cuts[last])}"
    low = show_value(cuts[first - 1])
    return f"> {low}" if last == len(cuts) else f"({low}, {show_value(cuts[last])}]"


def place_text(schema: Schema, place: Place) -> str:
    """The branch that leads to the place; nothing for the root."""
    if not place.path:
        return ""
    parent, first = place.path[-1]
    return branch_text(schema, parent, first, first + len(place.nodes) - 1)


def condition_text(schema: Schema, node: Node, first: int, last: int | None = None) -> str:
    """A branch with its attribute's name: "windy = true", "crp ≤ 15", "crp is missing"."""
    assert node.split is not None
    name, branch = schema.names[node.split.attribute], branch_text(schema, node, first, last)
    if is_blank(schema, node, first):
        return f"{name} is missing"
    if node.split.cuts is None:
        return f"{name} = {branch}"
    verb = {"(": "in ", "a": "has "}.get(branch[0], "")
    return f"{name} {verb}{branch}"


def counts_text(counts: Sequence[Rational | float], classes: Sequence[str]) -> str:
    """The classes that are present, each after its count: "3 no, 2.5 yes"."""
    return ", ".join(counts_phrases(counts, classes))


def counts_phrases(counts: Sequence[Rational | float], classes: Sequence[str]) -> list[str]:
    """The same, class by class. Of many classes only the largest are named, as far as they fit."""
    pairs = [(count, name) for count, name in zip(counts, classes, strict=True) if count]
    phrases = [f"{show_rounded(count)} {name}" for count, name in pairs[: MOST_CLASSES + 1]]
    if len(pairs) <= 2 or (len(pairs) <= MOST_CLASSES and _fits(phrases)):
        return phrases or ["no rows"]
    rough = [(c if isinstance(c, float) else approximate(c), name) for c, name in pairs]
    rough.sort(key=lambda pair: -pair[0])
    for named in range(min(MOST_CLASSES - 1, len(rough) - 2), 0, -1):
        rest = sum(count for count, _ in rough[named:]), f"in {len(rough) - named} more"
        phrases = [f"{show_rounded(count)} {name}" for count, name in (*rough[:named], rest)]
        if _fits(phrases):
            break
    return phrases


def _fits(phrases: Sequence[str]) -> bool:
    return width(", ".join(phrases)) <= _WIDEST_COUNTS


def stop_text(stop: str | None) -> str:
    """Why a leaf is one, where its counts do not say so."""
    return f"pruned: {PRUNED[stop]}" if stop in PRUNED else STOPPED.get(stop or "", "")


def cost_text(model: AnyModel, node: Node, path: Path) -> str:
    """What a cost-sensitive split's test costs; nothing for any other node."""
    costs = getattr(model, "costs", None)
    if costs is None or node.split is None:
        return ""
    if node.split.attribute in {above.split.attribute for above, _ in path if above.split}:
        return "already paid for"
    return f"test costs {show_value(costs.tests[node.split.attribute].cost)}"
