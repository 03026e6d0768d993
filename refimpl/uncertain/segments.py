"""Step 2: pool and sort an attribute's values, and find each segment's cardinalities [claim].

What is pooled is the pieces' end points e₁ < e₂ < … [reading]. The segments are {e₁}, (e₁, e₂],
(e₂, e₃], …, and the probabilistic cardinality is that of Qin, Xia and Li's DTU [standard].
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from operator import sub
from typing import Any, NamedTuple

from refimpl.exact import Rational, ratio
from refimpl.uncertain.values import Row

Divide = Callable[[Any, Any], Any]
"""Exact division, or division rounded down for the rough weights of `Sample.rough`."""


class Segments(NamedTuple):
    """The sorted end points, and for each segment that has mass, where that mass lies.

    `kept` gives such a segment by the position of its upper end. Its mass reaches up to that end,
    and down to `lowest`. Once merged, `stops` has the number of segments up to each group's end.
    """

    ends: Sequence[Rational]
    kept: Sequence[int]
    lowest: Sequence[Rational]
    stops: Sequence[int] = ()

    def cut(self, segment: int) -> Rational:
        """Midway between the mass of one segment and that of the next: often the same point."""
        return ratio(self.ends[self.kept[segment]] + self.lowest[segment + 1], 2)

    def cuts(self) -> list[Rational]:
        """The cut between each two neighbouring segments."""
        if self.stops:
            return [self.cut(stop - 1) for stop in self.stops[:-1]]
        return [self.cut(segment) for segment, _ in enumerate(pairwise(self.kept))]


def pool(rows: Iterable[Row], attribute: int) -> Segments:
    """The segments of the known values, without those of mass 0."""
    opened: dict[Rational, int] = {}  # at each end point, intervals that start less those that stop
    points = set()
    for row in rows:
        for lo, hi, _ in row.values[attribute] or ():
            opened[lo] = opened.get(lo, 0) + 1
            opened[hi] = opened.get(hi, 0) - 1
            if lo == hi:
                points.add(lo)
    ends = sorted(opened)
    covered = [0, *accumulate(map(opened.__getitem__, ends))]
    kept = [i for i, end in enumerate(ends) if covered[i] or end in points]
    return Segments(ends, kept, [ends[i - 1] if covered[i] else ends[i] for i in kept])


def declared(values: int) -> Segments:
    """A nominal attribute [extension] has a segment for each declared value, with mass or not."""
    return Segments(range(values), range(values), range(values))


def cardinalities(
    rows: Iterable[Row],
    attribute: int,
    segments: Segments,
    classes: int,
    divide: Divide = ratio,
) -> list[list[Any]]:
    """PC(segment, class) = Σ weight · P(value in segment), as one list of segments per class.

    An interval adds weight/width to its class's density from lo to hi, and a segment's mass is that
    density times its length. A value of width 0 puts all its weight on one end point.
    """
    ends = segments.ends
    position = dict(zip(ends, range(len(ends)), strict=True))
    density_steps = [[0] * (len(ends) + 1) for _ in range(classes)]
    on_points = [[0] * len(ends) for _ in range(classes)]
    for _, label, weight, values in rows:
        for lo, hi, probability in values[attribute] or ():
            if lo == hi:
                on_points[label][position[lo]] += divide(weight * probability, 1)
            else:
                density = divide(weight * probability, hi - lo)
                density_steps[label][position[lo] + 1] += density
                density_steps[label][position[hi] + 1] -= density
    lengths = [0, *map(sub, ends[1:], ends)]
    table = []
    for steps, points in zip(density_steps, on_points, strict=True):
        densities = list(accumulate(steps))
        table.append([densities[i] * lengths[i] + points[i] for i in segments.kept])
    if segments.stops:
        return [[sum(masses[a:b]) for a, b in pairwise([0, *segments.stops])] for masses in table]
    return table
