"""The parameters of C4.5."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from refimpl.core.parameters import flag, number
from refimpl.exact import Rational


class Settings(NamedTuple):
    """The parameters, checked and with their defaults."""

    min_rows: Annotated[
        Rational, number(above=0), "the least weight in two branches of a split"
    ] = 2
    min_gap: Annotated[
        Rational, number(), "cut only between values more than this apart (Weka uses 1e-5)"
    ] = 0
    prune: Annotated[bool, flag(), "prune by estimated errors"] = True
    confidence: Annotated[
        Rational,
        number(least=Fraction(1, 10**6), most=Fraction(1, 2)),
        "the confidence factor of the estimates; smaller prunes more",
    ] = Fraction(1, 4)
