"""Step 2: sort an attribute's values, and find each one's probabilistic cardinalities [claim].

What is sorted is the end points e₁ < e₂ < … [reading]. The segments are {e₁}, (e₁, e₂], (e₂, e₃],
…, and the cardinality is that of Qin, Xia and Li's DTU [standard]. A cell is (value, class,
weight).

>>> cells = [((0, 4), "a", 1), ((2, 4), "b", 1), (8, "b", 1)]
>>> segments(cells), segment_cuts(cells)
([(0, 2), (2, 4), (8, 8)], [2, 6])
>>> cardinalities(cells, [2, 6], "ab")
[[Fraction(1, 2), 0], [Fraction(1, 2), 1], [0, 1]]
"""

from bisect import bisect_left
from itertools import pairwise

from refimpl.core.information import Branches
from refimpl.core.rows import Cells, Classes
from refimpl.exact import Rational, ratio
from refimpl.uncertain.values import Cuts, pieces, spread


def segments(cells: Cells) -> list[tuple[Rational, Rational]]:
    """For each segment that has mass, the lowest and the highest point that its mass reaches."""
    known = [*pieces(value) for value, _, _ in cells if value is not None]
    starts, stops = sorted(piece.lo for piece in known), sorted(piece.hi for piece in known)
    points = {piece.lo for piece in known if piece.lo == piece.hi}
    ends, found = sorted({*starts, *stops}), []
    for before, end in pairwise([*ends[:1], *ends]):
        if bisect_left(starts, end) > bisect_left(stops, end):  # an interval is still open
            found.append((before, end))
        elif end in points:
            found.append((end, end))
    return found


def segment_cuts(cells: Cells) -> Cuts:
    """cut = midway between one segment's mass and the next one's"""
    return [ratio(highest + lowest, 2) for (_, highest), (lowest, _) in pairwise(segments(cells))]


def cardinalities(cells: Cells, cuts: Cuts, classes: Classes) -> Branches:
    """PC(segment, class) = Σ weight · P(value in segment)"""
    table: list[list[Rational]] = [[0] * len(classes) for _ in range(len(cuts) + 1)]
    for value, label, weight in cells:
        if value is not None:
            for segment, probability in spread(value, cuts).items():
                table[segment][classes.index(label)] += weight * probability
    return table
