"""Step 2 says that the values are merged [claim]. Which ones are is a [reading]."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from refimpl.core.information import Counts
from refimpl.core.tree import majority
from refimpl.exact import Rational, ratio
from refimpl.uncertain.segments import Segments, cardinalities, pool
from refimpl.uncertain.values import Row


class Group(NamedTuple):
    """Neighbouring segments: how many there are up to their end, and their mass by class."""

    stop: int
    masses: Counts


def parts(masses: Counts, totals: Counts) -> list[Rational]:
    """Each class's mass, divided by its number of training rows."""
    return [ratio(mass, total) if total else 0 for mass, total in zip(masses, totals, strict=True)]


def support(masses: Counts, totals: Counts) -> Rational:
    """The largest part."""
    return max(parts(masses, totals))


def leader(masses: Counts, totals: Counts) -> int:
    """The class with the largest part, the earlier on a tie."""
    return majority(parts(masses, totals))


def merged(rows: Sequence[Row], attribute: int, totals: Counts, merge: Rational | None) -> Segments:
    """The attribute's segments, after the three steps of merging."""
    segments = pool(rows, attribute)
    if merge is None:
        return segments
    by_segment = zip(*cardinalities(rows, attribute, segments, len(totals)), strict=True)
    groups = [Group(stop, masses) for stop, masses in enumerate(by_segment, 1)]
    groups = _join_alike(_join_light(_join_alike(groups, totals), totals, merge), totals)
    return segments._replace(stops=[group.stop for group in groups])


def _joined(left: Group, right: Group) -> Group:
    return Group(right.stop, list(map(add, left.masses, right.masses)))


def _join_alike(groups: list[Group], totals: Counts) -> list[Group]:
    joined: list[Group] = []
    last = None
    for group in groups:
        leads = leader(group.masses, totals)
        joined.append(_joined(joined.pop(), group) if leads == last else group)
        last = leads
    return joined


def _join_light(groups: list[Group], totals: Counts, merge: Rational) -> list[Group]:
    joined: list[Group] = []
    for group in groups:
        light = joined and support(joined[-1].masses, totals) < merge
        joined.append(_joined(joined.pop(), group) if light else group)
    if len(joined) > 1 and support(joined[-1].masses, totals) < merge:
        joined[-2:] = [_joined(*joined[-2:])]
    return joined
