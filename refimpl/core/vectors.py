"""A list of fractions that share a factor, so that arithmetic on all of them is on integers."""

from collections.abc import Sequence
from fractions import Fraction
from heapq import nsmallest
from math import lcm
from typing import NamedTuple

from refimpl.core.table import Column
from refimpl.exact import Rational, on_one_scale, ratio


class Vector(NamedTuple):
    """The numbers numerator / denominator, one for each of the numerators."""

    numerators: list[int]
    denominator: int

    def at(self, position: int) -> Rational:
        """One of the numbers."""
        return ratio(self.numerators[position], self.denominator)

    def smallest(self, k: int) -> list[int]:
        """The positions of the k smallest numbers, in order; the earlier position on a tie."""
        return nsmallest(k, range(len(self.numerators)), key=self.numerators.__getitem__)


def power_sum(weights: Sequence[Rational], vectors: Sequence[Vector], p: int, size: int) -> Vector:
    """Σ weight · vectorᵖ, number by number."""
    factors = [
        Fraction(weight.numerator, weight.denominator * vector.denominator**p)
        for weight, vector in zip(weights, vectors, strict=True)
    ]
    multiples, denominator = on_one_scale(factors)
    total = [0] * size
    for multiple, vector in zip(multiples, vectors, strict=True):
        powers = {x: multiple * x**p for x in set(vector.numerators)}
        total = [so_far + powers[x] for so_far, x in zip(total, vector.numerators, strict=True)]
    return Vector(total, denominator)


def scaled_gaps(column: Column, codes: Sequence[int], number: Rational) -> Vector:
    """|level − number| / the column's range, for each code: 0 if it has no range, 1 for a blank."""
    points, scale = column.grid
    if len(points) < 2:
        return Vector([int(code == column.blank) for code in codes], 1)
    finer = lcm(scale, number.denominator) // scale
    origin = number.numerator * (scale * finer // number.denominator)
    span, blank = (points[-1] - points[0]) * finer, column.blank
    return Vector([span if c == blank else abs(points[c] * finer - origin) for c in codes], span)
