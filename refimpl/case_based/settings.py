"""The parameters of the case-based classifier. The defaults and ranges are a [reading]."""

from typing import Annotated, NamedTuple

from refimpl.core.parameters import flag, integer, one_of


class Settings(NamedTuple):
    """The parameters, checked and with their defaults."""

    select_features: Annotated[bool, flag(), "select features first (S1)"] = True
    min_cases: Annotated[
        int | None,
        integer(may_be_none=True),
        "do not split a cluster smaller than this; by default min(100, ⌈N/4⌉)",
    ] = None
    k: Annotated[int, integer(), "how many neighbours vote"] = 3
    p: Annotated[int, integer(most=32), "the distance's exponent: 2 is Euclidean, 1 Manhattan"] = 2
    vote: Annotated[
        str, one_of("majority", "distance"), "one vote for each neighbour, or 1/dᵖ of a vote"
    ] = "majority"
