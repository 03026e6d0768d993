"""Steps 9.1 and 9.2, a leaf's class, and the masses that step 11 saves. Both are a [reading].

>>> leaf_label([[5, 5], [1, 3], [0, 0]])
1
>>> print(kept(Fraction(1, 3)), kept(Fraction(1, 3) + Fraction(1, 10**70)))
1/3 1/3
"""

from fractions import Fraction

from refimpl.core.information import Branches, majority
from refimpl.exact import Rational, ratio

LONGEST = 10**30


def leaf_label(path: Branches) -> int:
    """The class of greatest mass, or the parent's if there is no mass.

    `path` has the masses of each node from the root to this one.
    """
    return majority(path[-1] if any(path[-1]) else path[-2])


def kept(mass: Rational) -> Rational:
    """The nearest fraction with a denominator of at most 10³⁰. Below 1, 1/mass is rounded so.

    Exact masses can run to many thousands of digits, and a finished tree has no use for those.
    """
    if mass.denominator <= LONGEST:
        return mass
    if mass < 1:
        return ratio(1, kept(ratio(1, mass)))
    return Fraction(mass).limit_denominator(LONGEST)
