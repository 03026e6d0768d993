"""The whole of C4.5 [standard]: grow, collapse, prune; then let a query flow down.

>>> rows = [([x], x > 3, 1) for x in range(8)]
>>> tree = learn(rows, {0: None}, [False, True], Settings())
>>> tree.split, classify(tree, [5], ["small", "large"]).label
(Split(attribute=0, cuts=(3,)), 'large')
"""

from collections.abc import Iterator, Sequence

from refimpl.c45.collapse import collapse
from refimpl.c45.grow import grow_tree, task_of
from refimpl.c45.prune import prune
from refimpl.c45.settings import Settings
from refimpl.core.flow import Arrival, Prediction, prediction
from refimpl.core.rows import Attributes, Classes, Rows, as_query
from refimpl.core.schema import Value
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational, ratio


def learn(rows: Rows, attributes: Attributes, classes: Classes, settings: Settings) -> Node:
    """The finished tree."""
    task = task_of(rows, attributes, classes, settings)
    tree = collapse(grow_tree(rows, task))
    return prune(tree, rows, task) if settings.prune else tree


def flow(
    node: Node, values: Sequence[Value], weight: Rational = 1, path: Path = ()
) -> Iterator[Arrival]:
    """Where the query's weight ends up. A missing value goes by each child's part of the weight."""
    while node.split is not None and (branch := node.split.branch(values)) is not None:
        node, path = node.present[branch], (*path, (node, branch))
    if node.split is None:
        yield Arrival(path, node, weight)
    for branch, child in enumerate(node.present):
        if child.weight:
            part = weight * ratio(child.weight, node.weight)
            yield from flow(child, values, part, (*path, (node, branch)))


def classify(tree: Node, values: Sequence[Value], classes: Classes) -> Prediction:
    """The classes' probabilities for one query, and the most probable."""
    return prediction(list(flow(tree, values)), classes)


def hits(tree: Node, rows: Rows, attributes: Attributes, classes: Classes) -> int:
    """How many of the rows the tree predicts rightly."""
    queries = [(as_query(values, attributes), label) for values, label, *_ in rows]
    return sum(classify(tree, query, classes).label == label for query, label in queries)
