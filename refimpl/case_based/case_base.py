"""The cases, indexed by the clustering tree. A cluster is weighed when a query first reaches it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from refimpl.case_based.gain_ratios import Score, scores
from refimpl.case_based.vote import Neighbour, Tally, ballots, neighbours, vote
from refimpl.core.decisions import Choice
from refimpl.core.rows import Rows, column, known_values, partition
from refimpl.core.schema import Value
from refimpl.core.steps import Steps
from refimpl.core.table import Table
from refimpl.core.tree import Node, Path
from refimpl.exact import Rational
from refimpl.model import Training


class Weighting(NamedTuple):
    """S32's `scores`, and the `weights` of the features that are in use."""

    scores: Sequence[Score]
    weights: dict[int, Rational]


class Cluster(NamedTuple):
    """A node, the way to it, its cases as `rows`, and its feature weights."""

    node: Node
    path: Path
    rows: Rows
    weighting: Weighting

    @property
    def cases(self) -> list[int]:
        """The cases' positions in the table."""
        return [row.number for row in self.rows]


class CaseBase:
    """S3 on a table."""

    def __init__(self, table: Table, steps: Steps) -> None:
        self.steps = steps
        self.rows, self.features, self.classes = Training.of(table, steps)
        self._clusters: dict[Node, Cluster] = {}

    @cached_property
    def spans(self) -> list[Rational | None]:
        """Each numeric feature's range over all the cases."""
        cells, known = self.steps.bind(column), self.steps.bind(known_values)
        return [
            self.steps.span(known(cells(self.rows, feature))) if values is None else None
            for feature, values in self.features.items()
        ]

    def cluster(self, path: Path, node: Node, selected: Sequence[int]) -> Cluster:
        """The cluster of the node at the end of a path."""
        if node not in self._clusters:
            rows, nominal = self.rows, []
            for split, branch in [(above.split, b) for above, b in path if above.split]:
                values = self.features[split.attribute]
                rows = self.steps.bind(partition)(rows, split, values)[branch]
                nominal += [split.attribute] * (values is not None)
            weighting = self.weigh(rows, self.steps.free_features(selected, nominal))
            self._clusters[node] = Cluster(node, path, rows, weighting)
        return self._clusters[node]

    def weigh(self, cluster: Rows, free: Sequence[int]) -> Weighting:
        """S32 to S34."""
        found = self.steps.bind(scores)(cluster, {f: self.features[f] for f in free}, self.classes)
        ratios = {score.feature: score.gain_ratio for score in found}
        return Weighting(found, self.steps.feature_weights(ratios))

    def neighbours(
        self, query: Sequence[Value], cluster: Rows, weights: dict[int, Rational], p: int, k: int
    ) -> list[Neighbour]:
        """The k cases of the cluster that are nearest to the query."""
        return self.steps.bind(neighbours)(query, cluster, weights, self.spans, p, k)

    def elect(self, nearest: Sequence[Neighbour], rule: str) -> Choice[Tally]:
        """The neighbours' vote."""
        cast = self.steps.bind(ballots)([each.distance for each in nearest], rule)
        return self.steps.bind(vote)([each.label for each in nearest], cast)
