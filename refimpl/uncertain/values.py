"""Step 1: values are continuous and uncertain [claim].

A value is an interval, uniform over it [reading], or several such pieces [extension]. A number is
an interval of width 0, and so is a nominal value, at its position among the declared ones.
"""

from collections.abc import Sequence
from math import inf, lcm
from typing import NamedTuple, cast

from refimpl.core.cells import Piece, Uncertain
from refimpl.core.schema import Value
from refimpl.core.table import Table
from refimpl.exact import Rational, ratio

INFINITY = cast(Rational, inf)


class Row(NamedTuple):
    """A training row at some node: the weight that is left of it, and its values as known there."""

    number: int
    label: int
    weight: Rational
    values: tuple[Uncertain | None, ...]


def as_pieces(value: Value) -> Uncertain | None:
    """Any known value as an uncertain one."""
    return value if value is None or isinstance(value, tuple) else (Piece(value, value),)


def condition(value: Uncertain, low: Rational, high: Rational) -> tuple[Rational, Uncertain]:
    """The probability that low < value ≤ high, and the value given that this is so."""
    inside = []
    for piece in value:
        lo, hi, probability = piece
        if low < lo and hi <= high:
            inside.append(piece)
        elif (start := max(lo, low)) < (end := min(hi, high)):
            inside.append(Piece(start, end, ratio(probability * (end - start), hi - lo)))
    if len(inside) == 1:
        lo, hi, probability = inside[0]
        return probability, (Piece(lo, hi),)
    total = sum(piece.probability for piece in inside)
    return total, tuple(Piece(lo, hi, ratio(p, total)) for lo, hi, p in inside)


def limits(cuts: Sequence[Rational], branch: int) -> tuple[Rational, Rational]:
    """The range (low, high] of one of the branches that these cuts make."""
    low = cuts[branch - 1] if branch else -INFINITY
    return low, cuts[branch] if branch < len(cuts) else INFINITY


def training_rows(table: Table) -> tuple[list[Row], list[int]]:
    """The rows at the root, and for each attribute the scale by which its values are multiplied.

    Scaling changes no probability. It makes every end point an integer, and integers sort and
    subtract many times faster than fractions.
    """
    columns, scales = [], []
    for column in table.columns:
        levels = [cast(Uncertain, as_pieces(level)) for level in column.levels]
        scale = lcm(*{end.denominator for value in levels for piece in value for end in piece[:2]})
        scaled = [_scaled(value, scale) for value in levels]
        columns.append([*map([*scaled, None].__getitem__, column.codes)])
        scales.append(scale)
    values = zip(*columns, strict=True) if columns else [()] * len(table)
    return list(map(Row, range(len(table)), table.labels, [1] * len(table), values)), scales


def _scaled(value: Uncertain, scale: int) -> Uncertain:
    return tuple(
        [
            Piece(lo.numerator * scale // lo.denominator, hi.numerator * scale // hi.denominator, p)
            for lo, hi, p in value
        ]
    )
