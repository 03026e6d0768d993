"""Shares [reading]: how C4.5 and the uncertain tree send on a row whose value is missing.

It goes down every branch, its weight multiplied by that branch's share of the known weight.
"""

from collections.abc import Sequence

from refimpl.core.rounding import rounded
from refimpl.core.rows import Rows
from refimpl.core.tree import Split
from refimpl.exact import Rational, ratio


def shares(known: Sequence[Rational]) -> list[Rational]:
    """Each branch's share of the known weight. They sum to exactly 1.

    Unrounded shares would double in length at each level. So all are rounded but the largest,
    which takes the rest; several that tie divide it equally.
    """
    total, top = sum(known), max(known)
    others = [0 if weight == top else rounded(ratio(weight, total)) for weight in known]
    rest = ratio(1 - sum(others), known.count(top))
    return [rest if weight == top else share for weight, share in zip(known, others, strict=True)]


def share_out(rows: Rows, split: Split) -> list[Rows]:
    """The rows of each branch. A row of weight 0 is dropped."""
    *branches, missing = rows.partition(split.attribute, split.cut)
    if not missing:
        return branches
    known = [sum(branch.masses) * (rows.scale // branch.scale) for branch in branches]
    return [each.plus(share, missing) for each, share in zip(branches, shares(known), strict=True)]
