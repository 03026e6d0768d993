"""Step 9, the branches [claim], and how a row is divided among them [reading].

>>> rows = [([(0, 4)], "a", 1), ([None], "b", 1)]
>>> left, right = divide(rows, 0, [1], known_shares([[1, 0], [2, 0]]))
>>> print(*[row.weight for row in left], "|", *[row.weight for row in right])
1/4 1/3 | 3/4 2/3
"""

from collections.abc import Iterable, Sequence
from typing import Any

from refimpl.core.information import Branches, Counts, sizes
from refimpl.core.rows import Row, Rows
from refimpl.core.shares import shares
from refimpl.exact import Rational
from refimpl.uncertain.values import Cuts, condition, limits, spread

Shares = Sequence[Rational] | None


def known_shares(known: Branches) -> list[Rational]:
    """Each branch's share of a row whose value is missing, from the masses that are known."""
    return shares(sizes(known))


def shared_out(known: Branches, missing: Counts, shares: Sequence[Rational]) -> Branches:
    """mass = known mass + share · missing mass"""
    return [
        [mass + share * extra for mass, extra in zip(masses, missing, strict=True)]
        for masses, share in zip(known, shares, strict=True)
    ]


def ways(
    values: Sequence[Any], attribute: int, cuts: Cuts, shares: Shares
) -> Iterable[tuple[int, Rational, Sequence[Any]]]:
    """Each branch that a row or query takes, the part of it that does, and its values there."""
    if (value := values[attribute]) is None:
        yield from [(branch, share, values) for branch, share in enumerate(shares or ()) if share]
        return
    for branch, p in spread(value, cuts).items():
        given = value if p == 1 else condition(value, *limits(cuts, branch))
        yield branch, p, (*values[:attribute], given, *values[attribute + 1 :])


def divide(rows: Rows, attribute: int, cuts: Cuts, shares: Shares = None) -> Iterable[Rows]:
    """new weight = weight · P(value in branch), or weight · share if the value is missing"""
    branches: list[list[Row]] = [[] for _ in range(len(cuts) + 1)]
    for values, label, weight, *number in rows:
        for branch, part, given in ways(values, attribute, cuts, shares):
            branches[branch].append(Row(given, label, weight * part, *number))
    return branches
