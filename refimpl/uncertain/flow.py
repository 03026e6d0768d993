"""Predicting [standard: DTU]: a query goes down the tree as a training row does.

>>> from refimpl.core.tree import Split
>>> tree = Node([3, 1], 0, split=Split(0, (4,)), children=[Node([3, 0], 0), Node([0, 1], 1)])
>>> for query in [(2, 6)], [None]:
...     print(*[arrival.weight for arrival in flow(tree, query)])
1/2 1/2
3/4 1/4
"""

from collections.abc import Iterator, Sequence
from typing import Any

from refimpl.core.flow import Arrival
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational
from refimpl.uncertain.branches import known_shares, ways


def flow(
    node: Node, query: Sequence[Any], weight: Rational = 1, path: Path = ()
) -> Iterator[Arrival]:
    """The leaves that the query reaches, each with the weight that arrives."""
    if node.split is None:
        yield Arrival(path, node, weight)
        return
    attribute, cuts = node.split.attribute, node.split.cuts or range(len(node.present) - 1)
    shares = node.shares
    if query[attribute] is None and not shares:  # no training row lacked this value
        shares = known_shares([child.counts for child in node.present])
    for branch, part, given in ways(query, attribute, cuts, shares):
        yield from flow(node.present[branch], given, weight * part, (*path, (node, branch)))
