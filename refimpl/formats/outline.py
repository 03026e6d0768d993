"""A tree as people see it, whether in text or in a picture: its branches, in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from refimpl.core.numerals import show_rounded, show_value
from refimpl.core.rationals import Rational, approximate
from refimpl.core.schema import Schema
from refimpl.core.tree import Node
from refimpl.methods import AnyModel

BLANK = "(missing)"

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


class Branch(NamedTuple):
    """One line of the outline: a child, or several neighbouring segment leaves of one label."""

    text: str
    nodes: Sequence[Node]
    first: int
    """The position of the first of these nodes among their parent's children."""

    @property
    def counts(self) -> Sequence[Rational | float]:
        """The class counts; those of several leaves are added as floats, for show."""
        if len(self.nodes) == 1:
            return self.nodes[0].counts
        by_class = zip(*[node.counts for node in self.nodes], strict=True)
        return [sum(map(approximate, counts)) for counts in by_class]


def branches(model: AnyModel, node: Node) -> list[Branch]:
    """The branches of a split that exist, in order."""
    cuts = node.split.cuts if node.split else None
    merging = model.method == "uncertain" and cuts is not None and len(cuts) > 1

    def run_of(numbered: tuple[int, Node]) -> object:
        position, child = numbered
        return (child.label,) if merging and child.split is None else position

    children = [(position, child) for position, child in enumerate(node.children) if child]
    outline = []
    for _, run in groupby(children, run_of):
        positions, nodes = zip(*run, strict=True)
        text = branch_text(model.schema, node, positions[0], positions[-1])
        outline.append(Branch(text, nodes, positions[0]))
    return outline


def branch_text(schema: Schema, node: Node, first: int, last: int | None = None) -> str:
    """What is true of the attribute in one branch of a split, or in a run of them."""
    assert node.split is not None
    cuts, last = node.split.cuts, first if last is None else last
    if cuts is None:
        values = schema.attributes[node.split.attribute].values
        return values[first] if first < len(values) else BLANK
    if first > len(cuts):
        return BLANK
    if first == 0:
        return "any value" if last == len(cuts) else f"≤ {show_value(cuts[last])}"
    low = show_value(cuts[first - 1])
    return f"> {low}" if last == len(cuts) else f"({low}, {show_value(cuts[last])}]"


def counts_text(counts: Sequence[Rational | float], classes: Sequence[str]) -> str:
    """The classes that are present, each after its count: "3 no, 2.5 yes"."""
    pairs = zip(counts, classes, strict=True)
    return ", ".join(f"{show_rounded(count)} {name}" for count, name in pairs if count) or "no rows"


def stop_text(stop: str | None) -> str:
    """Why a leaf is one, where its counts do not say so."""
    return f"pruned: {PRUNED[stop]}" if stop in PRUNED else STOPPED.get(stop or "", "")


def cost_text(model: AnyModel, node: Node, tested_above: frozenset[int]) -> str:
    """What a cost-sensitive split's test costs; nothing for any other node."""
    costs = getattr(model, "costs", None)
    if costs is None or node.split is None:
        return ""
    if node.split.attribute in tested_above:
        return "already paid for"
    return f"test costs {show_value(costs.tests[node.split.attribute].cost)}"
