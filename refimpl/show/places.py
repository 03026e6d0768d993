"""Where each node stands in its tree, and what it is called.

Nodes are numbered from 0, parents first and from left to right. Those that pruning removed at node
5 are called 5.1, 5.2 and so on, in the same order.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.tree import Node, Path
from refimpl.methods import AnyModel


class Place(NamedTuple):
    """A node, and the way to it."""

    node: Node
    path: Path = ()

    @property
    def source(self) -> Node:
        """The node whose counts give a leaf its class: itself, or if empty the nearest above."""
        return next(n for n in (self.node, *[n for n, _ in reversed(self.path)]) if any(n.counts))


def children(place: Place) -> list[Place]:
    """The branches that exist, in order."""
    node, path = place
    return [Place(child, (*path, (node, i))) for i, child in enumerate(node.children) if child]


def history(node: Node) -> list[Node]:
    """The splits that stood here until pruning replaced them, oldest first, and then the node."""
    nodes = [node]
    while (replaced := nodes[-1].why.replaced) is not None:
        nodes.append(replaced)
    return nodes[::-1]


def all_children(place: Place) -> list[Place]:
    """The branches of the splits that pruning replaced here, and then the node's own."""
    return [*children(Place(each, place.path)) for each in history(place.node)]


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
    """One model's nodes by name. A split that was replaced has the name of what took its place."""

    def __init__(self, model: AnyModel) -> None:
        self.kept, self.named = list(descendants(Place(model.tree))), {}
        for number, place in enumerate(self.kept):
            self.named[str(number)] = place
            self.named |= {f"{number}.{i}": each for i, each in enumerate(removed(place), 1)}
        self.names = {old: name for name, at in self.named.items() for old in history(at.node)}

    def find(self, name: int | str) -> Place:
        """The place of the node with this name."""
        if str(name) in self.named:
            return self.named[str(name)]
        number, hint = str(name).partition(".")[0], f"the nodes are 0 to {len(self.kept) - 1}"
        if number in self.named:
            count = len(list(removed(self.named[number])))
            gone = f"{number}.1 to {number}.{count}" if count else "nothing"
            hint = f"at {number} pruning removed {gone}"
        raise InvalidRequest(f"there is no node {quoted(name)}; {hint}")
