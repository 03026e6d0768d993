"""S3, the weighted distance [standard] for p = 2, and an [extension] for other p.

The claim names a weighted Euclidean distance, but its formula (2-7) is lost.
How two values differ, δ, is a [reading]. Distances are kept as dᵖ, which is a fraction and puts the
cases in the same order as d does.
"""

from collections.abc import Mapping, Sequence
from typing import cast

from refimpl.core.schema import Value
from refimpl.core.table import Table
from refimpl.core.vectors import Vector, power_sum, scaled_gaps
from refimpl.exact import Rational


def differences(table: Table, cases: Sequence[int], feature: int, value: Value) -> Vector:
    """δ between the query's value and each case's.

    It is 1 when either is missing. Otherwise it is 0 or 1 for a nominal feature, and for a numeric
    one |x − y| divided by the feature's range over all training rows.
    """
    if value is None:
        return Vector([1] * len(cases), 1)
    column = table.columns[feature]
    codes = [column.codes[case] for case in cases]
    if table.schema.attributes[feature].kind == "nominal":
        return Vector([0 if code == value else 1 for code in codes], 1)
    return scaled_gaps(column, codes, cast(Rational, value))


def distances(
    table: Table,
    cases: Sequence[int],
    query: Sequence[Value],
    weights: Mapping[int, Rational],
    p: int,
) -> Vector:
    """dᵖ = Σ wₗ·δₗᵖ from the query to each case."""
    deltas = [differences(table, cases, feature, query[feature]) for feature in weights]
    return power_sum(list(weights.values()), deltas, p, len(cases))
