"""Counting packed rows, and dividing them among branches."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, partial
from math import gcd
from typing import Any

from refimpl.core.rows import Cells, Classes, Rows, Values
from refimpl.core.shares import shares
from refimpl.core.steps import Function
from refimpl.core.tree import Split
from refimpl.exact import Rational
from refimpl.fast.rows import PackedCells, PackedRows


def column(plain: Function, rows: Rows, attribute: int) -> Any:
    return PackedCells(rows, attribute) if type(rows) is PackedRows else plain(rows, attribute)


def missing(plain: Function, cells: Cells) -> Any:
    if type(cells) is not PackedCells:
        return plain(cells)
    rows, of = cells.rows, cells.rows.store.columns[cells.attribute]
    if not of.has_blanks:
        return []
    codes, blank = of.codes, of.blank
    whole = [row for row in rows.whole if codes[row] == blank]
    parts = [part for part in rows.parts if codes[part[0]] == blank]
    return PackedCells(PackedRows(rows.store, whole, parts, rows.scale), cells.attribute)


def known_values(plain: Function, cells: Cells) -> Any:
    if type(cells) is not PackedCells:
        return plain(cells)
    of = cells.rows.store.columns[cells.attribute]
    return of.levels if len(cells) == len(of.codes) else plain(cells)


def class_counts(plain: Function, rows: Rows | Cells, classes: Classes) -> Any:
    packed = rows.rows if type(rows) is PackedCells else rows
    return packed.weights(packed.masses) if type(packed) is PackedRows else plain(rows, classes)


def total_weight(plain: Function, rows: Rows | Cells) -> Any:
    packed = rows.rows if type(rows) is PackedCells else rows
    return packed.weights([sum(packed.masses)])[0] if type(packed) is PackedRows else plain(rows)


def value_counts(plain: Function, cells: Cells, values: Sequence[Any], classes: Classes) -> Any:
    if type(cells) is not PackedCells:
        return plain(cells, values, classes)
    return list(map(cells.rows.weights, cells.rows.by_value(cells.attribute)[:-1]))


def partition(plain: Function, rows: Rows, split: Split, values: Values) -> Any:
    return parted(rows, split) if type(rows) is PackedRows else plain(rows, split, values)


def share_out(plain: Function, rows: Rows, split: Split, values: Values) -> Any:
    return shared_out(rows, split) if type(rows) is PackedRows else plain(rows, split, values)


def parted(rows: PackedRows, split: Split) -> list[PackedRows]:
    """`partition`, for a split with at most one cut."""
    of, cut = rows.store.columns[split.attribute], split.cut
    codes, blank = of.codes, of.blank
    if cut is None:
        whole: list[list[int]] = [[] for _ in range(blank + 1)]
        for row in rows.whole:
            whole[codes[row]].append(row)
    else:
        points, scale = of.grid
        above = bisect_right(points, cut.numerator * scale // cut.denominator)
        whole = [
            [row for row in rows.whole if codes[row] < above],
            [row for row in rows.whole if above <= codes[row] < blank],
            [row for row in rows.whole if codes[row] == blank] if of.has_blanks else [],
        ]
    parts: list[list[tuple[int, int]]] = [[] for _ in whole]
    for part in rows.parts:
        code = codes[part[0]]
        parts[code if cut is None else (code >= above) + (code == blank)].append(part)
    return [PackedRows(rows.store, *each, rows.scale) for each in zip(whole, parts, strict=True)]


def shared_out(rows: PackedRows, split: Split) -> list[PackedRows]:
    """`share_out`. Branches that hold weights are told how to be found again."""
    if known_already := rows.memo.get(split):
        return list(known_already)
    branches = divided(rows, split)
    for branch in branches:
        branch.barren = rows.barren
    if weights := sum(len(branch.parts) for branch in branches):
        all_again = cache(partial(_shared_out_again, rows.again or rows, split))
        for position, branch in enumerate(branches):
            branch.again = partial(_branch, all_again, position)
    if rows.store.has_room(weights + len(rows.whole) // 16 * rows.store.refitted):
        rows.memo[split] = branches
    return branches


def divided(rows: PackedRows, split: Split) -> list[PackedRows]:
    """The rows of each branch, with their shares of those whose value is missing."""
    *branches, without = parted(rows, split)
    if without:
        known = [sum(branch.masses) * (rows.scale // branch.scale) for branch in branches]
        branches = list(map(partial(_with_share, without), branches, shares(known)))
    return branches


def _shared_out_again(rows: Any, split: Split) -> list[PackedRows]:
    return shared_out(rows() if callable(rows) else rows, split)


def _branch(branches: Function, position: int) -> PackedRows:
    found: PackedRows = branches()[position]
    return found


def _with_share(others: PackedRows, rows: PackedRows, share: Rational) -> PackedRows:
    if not share:
        return rows
    scale = max(rows.scale, others.scale)  # siblings: each has their parent's scale, or 1
    above, below = share.numerator, share.denominator
    parts = [(row, mass * below) for row, mass in rows.parts]
    parts += [(row, mass * above) for row, mass in others.parts]
    parts += [(row, scale * above) for row in others.whole]
    common = gcd(scale * below, *{mass for _, mass in parts})
    if common > 1:
        parts = [(row, mass // common) for row, mass in parts]
    return PackedRows(rows.store, rows.whole, parts, scale * below // common)
