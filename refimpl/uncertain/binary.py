"""One cut per node [extension], as in DTU and in Tsang et al.'s UDT.

>>> cells = [((0, 4), "a", 1), ((2, 4), "a", 1), ((4, 8), "b", 1)]
>>> [cut.low for cut in allowed_cuts(cells, [2, 4, 6], "ab", 1)]
[4]
>>> binary_cuts(cells, [2, 4, 6], "ab", 0.5)
[4]
"""

from itertools import accumulate

from refimpl.core.cuts import Cut, best_cuts
from refimpl.core.information import Branches, totals
from refimpl.core.rows import Cells, Classes
from refimpl.exact import Rational
from refimpl.uncertain.segments import cardinalities
from refimpl.uncertain.values import Cuts


def allowed_cuts(cells: Cells, cuts: Cuts, classes: Classes, min_mass: Rational) -> list[Cut]:
    """Those of the cuts that leave a known mass of at least `min_mass` on each side."""
    table = cardinalities(cells, cuts, classes)
    sides = zip(cuts, running(table[:-1]), running(table[:0:-1])[::-1], strict=True)
    return [Cut(at, at, a, b) for at, a, b in sides if sum(a) >= min_mass and sum(b) >= min_mass]


def running(table: Branches) -> Branches:
    """The masses up to and including each segment."""
    return list(accumulate(table, lambda so_far, masses: totals([so_far, masses])))


def binary_cuts(cells: Cells, cuts: Cuts, classes: Classes, min_mass: Rational) -> Cuts:
    """The allowed cuts that leave the least entropy, from low to high; the first is taken."""
    allowed = allowed_cuts(cells, cuts, classes, min_mass)
    return [cut.low for cut in best_cuts(allowed)] if allowed else []
