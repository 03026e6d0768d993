"""Shares [reading]: how C4.5 and the uncertain tree send on a row whose value is missing.

It goes down every branch, its weight multiplied by that branch's share of the known weight.

>>> print(*shares([4, 5, 5]))
2/7 5/14 5/14
"""

from collections.abc import Sequence

from refimpl.core.rounding import rounded
from refimpl.core.rows import Cells, Row, Rows, Values, partition
from refimpl.core.tree import Split
from refimpl.exact import Rational, ratio


def shares(known: Sequence[Rational]) -> list[Rational]:
    """share = the branch's known weight / all the known weight

    Unrounded shares would double in length at each level. So all are rounded but the largest,
    which takes the rest of 1; several that tie divide it equally.
    """
    total, top = sum(known), max(known)
    others = [0 if weight == top else rounded(ratio(weight, total)) for weight in known]
    rest = ratio(1 - sum(others), known.count(top))
    return [rest if weight == top else share for weight, share in zip(known, others, strict=True)]


def total_weight(rows: Rows | Cells) -> Rational:
    """The sum of the rows' weights."""
    return sum(weight for _, _, weight, *_ in rows)


def with_share(rows: Rows, others: Rows, share: Rational) -> Rows:
    """The rows, and a share of each of the others. A row of weight 0 is dropped."""
    parts = [Row(values, label, w * share, *rest) for values, label, w, *rest in others if share]
    return [*rows, *parts]


def share_out(rows: Rows, split: Split, values: Values) -> list[Rows]:
    """The rows of each branch, each with its share of those whose value is missing."""
    *branches, missing = partition(rows, split, values)
    if not missing:
        return branches
    known = [total_weight(branch) for branch in branches]
    pairs = zip(branches, shares(known), strict=True)
    return [with_share(branch, missing, share) for branch, share in pairs]
