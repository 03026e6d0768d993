"""Steps 2 and 6: which attributes can divide a node's rows, and how.

With `segments`, step 2 runs once, before the root [claim], so an attribute has the same cuts at
every node. With `binary` [extension] it runs at every node.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from refimpl.core.table import Table
from refimpl.core.tree import Split
from refimpl.exact import Rational, ratio
from refimpl.uncertain.binary import Cuts
from refimpl.uncertain.branches import SegmentDivision, reaches_two_branches
from refimpl.uncertain.choose import Score, score
from refimpl.uncertain.merge import merged
from refimpl.uncertain.sample import Sample
from refimpl.uncertain.segments import Segments, declared
from refimpl.uncertain.settings import Settings
from refimpl.uncertain.values import training_rows

Candidate = Callable[[], Score]
"""An attribute that is known to be a candidate. Calling it does the work of scoring it."""


class Candidates:
    """The `root`'s rows, each attribute's scale, and the segments `fixed` for all nodes."""

    def __init__(self, table: Table, settings: Settings) -> None:
        rows, self.scales = training_rows(table)
        counts = tuple(map(table.labels.count, range(len(table.schema.classes))))
        self.min_mass = settings.min_mass
        self.nominal = [attribute.kind == "nominal" for attribute in table.schema.attributes]
        self.fixed: dict[int, Segments] = {}
        for attribute, (_, kind, values) in enumerate(table.schema.attributes):
            if kind == "nominal":
                self.fixed[attribute] = declared(len(values))
            elif settings.split == "segments":
                self.fixed[attribute] = merged(rows, attribute, counts, settings.merge)
        self._cuts = {attribute: segments.cuts() for attribute, segments in self.fixed.items()}

        widths = [hi - lo for row in rows for value in row.values for lo, hi, _ in value or ()]
        self.root = Sample(counts, rows.copy, int(max(widths, default=0)).bit_length())

    def at(self, sample: Sample, attributes: Sequence[int]) -> Iterator[Candidate]:
        """The candidates among the attributes, found one at a time."""
        for attribute in attributes:
            if attribute in self.fixed:
                if reaches_two_branches(sample, attribute, self._cuts[attribute]):
                    yield partial(self._score_segments, sample, attribute)
            elif (cuts := Cuts(sample, attribute, self.min_mass)).allowed:
                yield partial(self._score_cut, cuts)

    def split(self, attribute: int, cuts: Sequence[Rational]) -> Split:
        """The question that a node asks, with its cuts back in the attribute's own units."""
        if self.nominal[attribute]:
            return Split(attribute)
        return Split(attribute, tuple(ratio(cut, self.scales[attribute]) for cut in cuts))

    def _score_segments(self, sample: Sample, attribute: int) -> Score:
        segments, cuts = self.fixed[attribute], self._cuts[attribute]
        return score(SegmentDivision(sample, attribute, segments, cuts), self.split)

    def _score_cut(self, cuts: Cuts) -> Score:
        best = cuts.best()
        return score(best.division, self.split, best.equal)
