"""Where each node stands in its tree, and what it is called.

Nodes are numbered from 0, parents first and from left to right. Those that pruning removed at node
5 are called 5.1, 5.2 and so on, in the same order.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from refimpl.core.errors import InvalidRequest, quoted
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational, approximate
from refimpl.methods import AnyModel


class Place(NamedTuple):
    """A node and the way to it, or several neighbouring segment leaves of one label."""

    nodes: Sequence[Node]
    path: Path = ()

    @property
    def node(self) -> Node:
        """The node, or the first of several."""
        return self.nodes[0]

    @property
    def counts(self) -> Sequence[Rational | float]:
        """The class counts; those of several leaves are added as floats, for show."""
        if len(self.nodes) == 1:
            return self.node.counts
        by_class = zip(*[node.counts for node in self.nodes], strict=True)
        return [sum(map(approximate, counts)) for counts in by_class]


def children(place: Place) -> list[Place]:
    """The branches that exist, in order."""
    node = place.node
    return [Place([c], (*place.path, (node, b))) for b, c in enumerate(node.children) if c]


def branches(place: Place) -> list[Place]:
    """The same as people see them: neighbouring segment leaves of one label are one branch."""
    split = place.node.split
    if split is None or len(split.cuts or ()) < 2:
        return children(place)

    def run_of(child: Place) -> object:
        return child.node if child.node.split else child.node.label

    runs = [list(run) for _, run in groupby(children(place), run_of)]
    return [Place([child.node for child in run], run[0].path) for run in runs]


def history(node: Node) -> list[Node]:
    """The splits that stood here until pruning replaced them, oldest first, and then the node."""
    nodes = [node]
    while (replaced := nodes[-1].why.replaced) is not None:
        nodes.append(replaced)
    return nodes[::-1]


def removed_branches(place: Place) -> list[Place]:
    """The branches of the splits that pruning replaced here."""
    return [c for split in history(place.node)[:-1] for c in children(Place([split], place.path))]


def removed(place: Place) -> Iterator[Place]:
    """Every node that pruning removed here."""
    pending = removed_branches(place)[::-1]
    while pending:
        yield (each := pending.pop())
        pending += reversed(removed_branches(each) + children(each))


def descendants(place: Place, depth: int | None = None) -> Iterator[Place]:
    """The place and the branches below it, to so many levels."""
    pending = [place]
    while pending:
        yield (each := pending.pop())
        if depth is None or len(each.path) - len(place.path) < depth:
            pending += reversed(branches(each))


def require_record(model: AnyModel) -> None:
    """Refuse a model that was loaded from a file, whose nodes do not know how they came to be."""
    if model.tree.why.rows is None:
        raise InvalidRequest(
            "a saved model keeps no record of how it was fitted; fit it again, or explain a query"
        )


class Places:
    """The names of one model's nodes."""

    def __init__(self, model: AnyModel) -> None:
        self.root = Place([model.tree])
        self._numbers = {node: str(number) for number, node in enumerate(model.tree.walk())}

    @cached_property
    def _removed(self) -> dict[Node, str]:
        return {
            each.node: f"{name}.{number}"
            for node, name in self._numbers.items()
            if node.why.replaced
            for number, each in enumerate(removed(Place([node])), 1)
        }

    def name(self, node: Node) -> str:
        """What `--node` calls this node."""
        return self._numbers.get(node) or self._removed[node]

    def span(self, place: Place) -> str:
        """The name of the place's node, or the range of its nodes' names."""
        first = self.name(place.node)
        return first if len(place.nodes) == 1 else f"{first}–{self.name(place.nodes[-1])}"

    def find(self, name: int | str) -> Place:
        """The place of the node with this name."""
        wanted, last = str(name), len(self._numbers) - 1
        number = wanted.partition(".")[0]
        if number not in self._numbers.values():
            raise InvalidRequest(f"there is no node {quoted(name)}; the nodes are 0 to {last}")
        place = self.root
        while self.name(place.node) != number:
            place = [c for c in children(place) if int(self.name(c.node)) <= int(number)][-1]
        others = list(removed(place))
        for each in (place, *others):
            if self.name(each.node) == wanted:
                return each
        gone = f"{number}.1 to {number}.{len(others)}" if others else "nothing"
        raise InvalidRequest(f"there is no node {quoted(name)}; at {number} pruning removed {gone}")
