"""S3, retrieval [reading]: a query is compared only with the cases of its own cluster.

The claim works on one cluster, but does not say how a query finds it. Ours descends to a leaf, or
stops at the node where it has no branch.
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.case_based.weights import Weighting, feature_weights, free_features
from refimpl.core.rows import Rows
from refimpl.core.schema import Value
from refimpl.core.splits import descend
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path


class Cluster(NamedTuple):
    """A node, the way to it, its cases by position in the table, and its feature weights."""

    node: Node
    path: Path
    cases: Sequence[int]
    weighting: Weighting


class CaseBase:
    """The cases, indexed by the tree. A cluster is weighed when a query first reaches it."""

    def __init__(self, table: Table, tree: Node, selected: Sequence[int]) -> None:
        self.tree, self.selected = tree, selected
        self._clusters: dict[Node, Cluster] = {}
        self._cases = {tree: Rows.of(table)}
        for node in tree.walk():
            if node.split:
                branches = self._cases[node].partition(node.split.attribute, node.split.cut)
                pairs = zip(node.children, branches, strict=True)
                self._cases |= {child: cases for child, cases in pairs if child}

    def retrieve(self, query: Sequence[Value]) -> Cluster:
        """The cluster that the query belongs to."""
        return self.cluster(*descend(self.tree, query))

    def cluster(self, path: Path, node: Node) -> Cluster:
        """The cluster of the node at the end of a path."""
        if node not in self._clusters:
            cases = self._cases[node]
            weighting = feature_weights(cases, free_features(self.selected, path))
            self._clusters[node] = Cluster(node, path, cases.whole, weighting)
        return self._clusters[node]
