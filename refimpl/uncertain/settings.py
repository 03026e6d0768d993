"""The parameters of the uncertain tree. The 10% is the claim's; the rest is a [reading]."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from refimpl.core.parameters import number, one_of
from refimpl.exact import Rational


class Settings(NamedTuple):
    """The parameters, checked and with their defaults."""

    split: Annotated[
        str,
        one_of("segments", "binary"),
        "a branch for each segment, or one cut per node",
    ] = "segments"
    merge: Annotated[
        Rational | None,
        number(most=1, may_be_off=True),
        "merge neighbouring segments until each has this support",
    ] = Fraction(1, 4)
    min_support: Annotated[
        Rational | None,
        number(most=1, may_be_off=True),
        "stop at a node that holds at most this part of each class's rows",
    ] = Fraction(1, 10)
    purity: Annotated[
        Rational | None,
        number(above=0, most=1, may_be_off=True),
        "stop at a node whose majority is at least this part of its own mass",
    ] = Fraction(99, 100)
    min_mass: Annotated[
        Rational, number(above=0), "the least known mass on each side of a binary cut"
    ] = 2
