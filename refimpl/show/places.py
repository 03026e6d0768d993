"""Where each node stands in its tree, and what it is called.

Nodes are numbered from 0, parents first and from left to right. Those that pruning removed at node
5 are called 5.1, 5.2 and so on, in the same order.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.tree import Node, Path
from refimpl.methods import AnyModel


class Place(NamedTuple):
    """A node, and the way to it."""

    node: Node
    path: Path = ()

    @property
    def tested(self) -> set[int]:
        """The attributes that are tested on the way."""
        return {above.split.attribute for above, _ in self.path if above.split}

    @property
    def source(self) -> Node:
        """The node whose counts give a leaf its class: itself, or if empty the nearest above."""
        return next(n for n in (self.node, *[n for n, _ in reversed(self.path)]) if any(n.counts))

    def child(self, branch: int) -> "Place":
        """The place at the end of a branch, which must exist."""
        child = self.node.children[branch]
        assert child is not None
        return Place(child, (*self.path, (self.node, branch)))


def children(place: Place) -> list[Place]:
    """The branches that exist, in order."""
    return [place.child(branch) for branch, child in enumerate(place.node.children) if child]


def history(node: Node) -> list[Node]:
    """The splits that stood here until pruning replaced them, oldest first, and then the node."""
    nodes = [node]
    while (replaced := nodes[-1].why.replaced) is not None:
        nodes.append(replaced)
    return nodes[::-1]


def all_children(place: Place) -> list[Place]:
    """The branches of the splits that pruning replaced here, and then the node's own."""
    return [child for each in history(place.node) for child in children(Place(each, place.path))]


def descendants(
    place: Place, depth: int | None = None, below: Callable[[Place], list[Place]] = children
) -> Iterator[Place]:
    """The place and those below it, to so many levels."""
    pending = [place]
    while pending:
        yield (each := pending.pop())
        if depth is None or len(each.path) - len(place.path) < depth:
            pending += reversed(below(each))


def removed(place: Place) -> Iterator[Place]:
    """Every node that pruning removed here."""
    for split in history(place.node)[:-1]:
        for child in children(Place(split, place.path)):
            yield from descendants(child, below=all_children)


def require_record(model: AnyModel) -> None:
    """Refuse a model that was loaded from a file, whose nodes do not know how they came to be."""
    if model.tree.why.rows is None:
        raise InvalidRequest(
            "a saved model keeps no record of how it was fitted; fit it again, or explain a query"
        )


class Places:
    """The names of one model's nodes."""

    def __init__(self, model: AnyModel) -> None:
        self.root = Place(model.tree)
        self._numbers = {node: str(number) for number, node in enumerate(model.tree.walk())}

    @cached_property
    def _removed(self) -> dict[Node, str]:
        """A split that was replaced has the name of the node that took its place."""
        names = {
            each.node: f"{name}.{number}"
            for node, name in self._numbers.items()
            for number, each in enumerate(removed(Place(node)), 1)
        }
        return {old: n for node, n in (self._numbers | names).items() for old in history(node)}

    def name(self, node: Node) -> str:
        """What `--node` calls this node."""
        return self._numbers.get(node) or self._removed[node]

    def find(self, name: int | str) -> Place:
        """The place of the node with this name."""
        wanted, last = str(name), len(self._numbers) - 1
        number = wanted.partition(".")[0]
        place = next((p for p in descendants(self.root) if self.name(p.node) == number), None)
        if place is None:
            raise InvalidRequest(f"there is no node {quoted(name)}; the nodes are 0 to {last}")
        others = list(removed(place))
        for each in (place, *others):
            if self.name(each.node) == wanted:
                return each
        gone = f"{number}.1 to {number}.{len(others)}" if others else "nothing"
        raise InvalidRequest(f"there is no node {quoted(name)}; at {number} pruning removed {gone}")
