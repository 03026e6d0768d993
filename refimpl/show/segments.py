"""An attribute's segments at a node of the uncertain tree, for its table and its picture."""

from collections.abc import Sequence
from operator import floordiv
from typing import NamedTuple

from refimpl.core.tree import Node
from refimpl.exact import Rational, ratio
from refimpl.uncertain import Model
from refimpl.uncertain.sample import Sample
from refimpl.uncertain.segments import Segments, cardinalities, declared, pool
from refimpl.uncertain.values import training_rows

MOST_EXACT = 60
"""With more segments than this, masses are given as floats: the fractions are long and slow."""


class Pooled(NamedTuple):
    """The segments, whose ends count in `unit`s, and the PC of each class in each of them."""

    segments: Segments
    unit: Rational
    masses: Sequence[Sequence[Rational | float]]

    def total(self, segment: int) -> Rational | float:
        """The segment's probability sum."""
        return sum(self.masses[segment])


def pooled(model: Model, node: Node, attribute: int) -> Pooled:
    """Step 2's result for the rows at a node whose value is known."""
    sample: Sample = node.why.rows
    _, kind, values = model.schema.attributes[attribute]
    if kind == "nominal":
        segments = declared(len(values))
    else:
        fixed = model.settings.split == "segments"
        segments = pool(model.tree.why.rows.rows if fixed else sample.rows, attribute)
    classes = len(sample.counts)
    if len(segments.kept) <= MOST_EXACT:
        by_class = cardinalities(sample.rows, attribute, segments, classes)
    else:
        one = 1 << sample.places
        rough = cardinalities(sample.rough, attribute, segments, classes, floordiv)
        by_class = [[mass and mass / one for mass in masses] for masses in rough]
    return Pooled(segments, _unit(model, attribute), list(zip(*by_class, strict=True)))


def _unit(model: Model, attribute: int) -> Rational:
    """The tree grows on whole numbers: what 1 stands for, in the attribute's own units."""
    for score in model.tree.why.scores:
        return score.to_split(attribute, [1]).cut or 1
    assert model.table is not None
    return ratio(1, training_rows(model.table)[1][attribute])
