"""S3, retrieval [reading]: a query is compared only with the cases of its own cluster.

The claim works on one cluster, but does not say how a query finds it. Ours descends to a leaf, or
stops at the node where it has no branch.

>>> next_branch(0, sizes=[3, 0, 5]), next_branch(1, sizes=[3, 0, 5])
(0, None)
"""

from collections.abc import Sequence

from refimpl.core.schema import Value
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational


def next_branch(branch: int, sizes: Sequence[Rational]) -> int | None:
    """A query takes its own branch if that has cases, and otherwise stops where it is."""
    return branch if sizes[branch] else None


def descend(node: Node, query: Sequence[Value]) -> tuple[Path, Node]:
    """The node whose cases are the query's cluster, and the way to it."""
    path = []
    while node.split is not None:
        own = node.split.branch(query)
        sizes = [child.weight if child else 0 for child in node.children]
        branch = next_branch(len(sizes) - 1 if own is None else own, sizes)
        if branch is None or (child := node.children[branch]) is None:
            break
        path.append((node, branch))
        node = child
    return tuple(path), node
