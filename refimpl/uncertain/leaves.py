"""Steps 9.1 and 9.2, a leaf's class, and the masses that step 11 saves. Both are a [reading].

>>> leaf_label([[5, 5], [1, 3], [0, 0]])
1
>>> from fractions import Fraction
>>> print(kept(Fraction(1, 3)), kept(Fraction(1, 3) + Fraction(1, 10**70)))
1/3 1/3
"""

from refimpl.core.information import Branches, majority
from refimpl.core.rounding import rounded
from refimpl.exact import Number, Rational, ratio

LONGEST = 10**30


def leaf_label(path: Branches) -> int:
    """The class of greatest mass, or the parent's if there is no mass.

    `path` has the masses of each node from the root to this one.
    """
    return majority(path[-1] if any(path[-1]) else path[-2])


def kept(mass: Number) -> Rational:
    """The nearest fraction with a denominator of at most 10³⁰. Below 1, 1/mass is rounded so.

    Exact masses can run to many thousands of digits, and a finished tree has no use for those.
    """
    if (close := rounded(mass, LONGEST)) >= 1 or not mass:
        return close
    return ratio(1, rounded(ratio(1, mass), LONGEST))
