"""Step 2 says that the values are merged [claim]. Which ones are is a [reading].

`totals` has each class's number of training rows, and `table` each segment's masses. To join two
neighbours is to drop the cut between them.

>>> print(*parts([3, 1], [30, 5]), support([3, 1], [30, 5]), leader([3, 1], [30, 5]))
1/10 1/5 1/5 1
>>> join_alike([10, 20], [[2, 0], [2, 1], [0, 3]], [4, 4])
[20]
>>> join_light([10, 20], [[1, 0], [1, 1], [2, 3]], [4, 4], 0.5)
[20]
"""

from itertools import pairwise
from operator import add

from refimpl.core.information import Branches, Counts, majority
from refimpl.core.rows import Cells, Classes, class_counts
from refimpl.exact import Number, Rational, ratio
from refimpl.uncertain.segments import cardinalities
from refimpl.uncertain.values import Cuts


def parts(masses: Counts, totals: Counts) -> list[Number]:
    """part = a class's mass / its training rows"""
    return [ratio(mass, total) if total else 0 for mass, total in zip(masses, totals, strict=True)]


def support(masses: Counts, totals: Counts) -> Number:
    """support = the largest part"""
    return max(parts(masses, totals))


def leader(masses: Counts, totals: Counts) -> int:
    """leader = the class with the largest part; the earlier one on a tie"""
    return majority(parts(masses, totals))


def join_alike(cuts: Cuts, table: Branches, totals: Counts) -> Cuts:
    """Join the neighbours that have the same leader."""
    leaders = [leader(masses, totals) for masses in table]
    return [cut for cut, (a, b) in zip(cuts, pairwise(leaders), strict=True) if a != b]


def join_light(cuts: Cuts, table: Branches, totals: Counts, merge: Rational) -> Cuts:
    """A group whose support is below `merge` takes in the next; the last joins the one before."""
    kept, group = [], table[0]
    for cut, following in zip(cuts, table[1:], strict=True):
        if support(group, totals) < merge:
            group = list(map(add, group, following))
        else:
            kept.append(cut)
            group = following
    return kept[:-1] if support(group, totals) < merge else kept


def merged_cuts(cells: Cells, cuts: Cuts, classes: Classes, merge: Rational | None) -> Cuts:
    """Join neighbours with one leader, then those of too little support, then the first again."""
    if merge is None:
        return cuts
    totals = class_counts(cells, classes)
    cuts = join_alike(cuts, cardinalities(cells, cuts, classes), totals)
    cuts = join_light(cuts, cardinalities(cells, cuts, classes), totals, merge)
    return join_alike(cuts, cardinalities(cells, cuts, classes), totals)
