"""C4.5's contest in floats. It names the winner when that is clear, and otherwise gives way."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from math import ceil, inf, log2
from typing import Any, NamedTuple, cast

from refimpl.c45.choose import ALLOWANCE
from refimpl.c45.grow import Task, offer
from refimpl.c45.splits import Score, least_side, threshold
from refimpl.core.information import totals
from refimpl.core.rows import Rows
from refimpl.core.steps import Function
from refimpl.core.tree import Split
from refimpl.exact import Rational, ratio
from refimpl.fast.cuts import Sweep, are_alike, shape, sides, sweep, xlogx
from refimpl.fast.information import tells_nothing
from refimpl.fast.rows import PackedRows

ERROR_PER_ROW = 2.0**-43
"""Bounds what each row can add to the error of a gain or of a split information."""


class Rough(NamedTuple):
    """An attribute's offer. Where cuts are too close to call, its split information is a range."""

    attribute: int
    gain: float
    least_information: float
    most_information: float
    found: Sweep | None = None


def best_split(plain: Function, rows: Rows, task: Task) -> Any:
    limits = task.settings.min_rows, task.settings.min_gap
    if type(rows) is not PackedRows or rows.store.limits not in ((), limits):
        return plain(rows, task)
    rows.store.limits = limits
    error, offers = ERROR_PER_ROW * (len(rows) + 64), _offers(rows, task)
    valid = [each for each in offers if not each.found or each.gain > -error]
    for doubtful in [each for each in valid if each.found and each.gain <= error]:
        if not cast(Score, offer(rows, doubtful.attribute, task)).valid:
            valid.remove(doubtful)
    if not (gains := [each.gain for each in valid if each.attribute not in task.many_valued]):
        return None
    floor = sum(gains) / len(gains) - float(ALLOWANCE)
    running = [each for each in valid if each.gain >= floor - 3 * error]
    if min(each.least_information for each in running) <= 2 * error:
        return plain(rows, task)

    bar = max((each.gain - error) / (each.most_information + error) for each in running)
    close = [e for e in running if (e.gain + error) / (e.least_information - error) >= bar]
    if bar <= 0 and all(not e.found and tells_nothing(_branches(rows, e)) for e in close):
        return None
    if bar <= 0 or any(each.gain <= floor + 3 * error for each in close):
        return plain(rows, task)
    if all(not each.found or are_alike(each.found) for each in close) and (
        len(close) == 1 or len({_shape(rows, each) for each in close}) == 1
    ):
        return _split(rows, close[0], task)
    scores: list[Any] = [offer(rows, each.attribute, task) for each in close]
    return max(scores, key=lambda score: score.gain_ratio).split


def _offers(rows: PackedRows, task: Task) -> list[Rough]:
    min_rows, scale, barren = task.settings.min_rows, rows.scale, []
    keeps = rows.store.refitted and rows.store.has_room(len(task.attributes.keys() - rows.memo))
    memo = rows.memo if keeps else rows.memo.copy()
    total, least = sum(rows.masses), ceil(min_rows * scale)
    least_of = partial(_least_side, scale, len(task.classes), min_rows)
    for attribute, values in task.attributes.items():
        if attribute in memo or attribute in rows.barren:
            continue
        if values is None:
            memo[attribute] = _numeric(rows, attribute, total, least_of, task)
        elif found := _nominal(rows, attribute, total, least):
            memo[attribute] = found
        else:
            barren.append(attribute)
    rows.barren = rows.barren.union(barren)
    return list(filter(None, map(memo.get, task.attributes)))


@lru_cache(maxsize=256)
def _least_side(scale: int, classes: int, min_rows: Rational, known: int) -> int:
    return ceil(least_side(ratio(known, scale), classes, min_rows) * scale)


def _nominal(rows: PackedRows, attribute: int, total: int, least: int) -> Rough | None:
    masses, classes = rows.by_key(attribute), rows.store.classes
    sizes = list(map(sum, zip(*[iter(masses)] * classes, strict=True)))
    missing = sizes.pop()
    if len(sizes) < 2 or sorted(sizes)[-2] < least:
        return None
    table, unit = xlogx(rows, total)
    f, known = table.__getitem__, rows.masses
    if missing:
        known = sides(masses[-classes:], known)[1]
        del masses[-classes:]
    in_branches, in_cells = sum(map(f, sizes)), sum(map(f, filter(None, masses)))
    gain = (f(total - missing) - sum(map(f, filter(None, known))) - in_branches + in_cells) / unit
    information = (f(total) - in_branches - f(missing)) / unit
    return Rough(attribute, gain, information, information)


def _numeric(
    rows: PackedRows, attribute: int, total: int, least_of: Callable[[int], int], task: Task
) -> Rough | None:
    if not (found := sweep(rows, attribute, least_of, task.settings.min_gap)):
        return None
    known = sum(found.known)
    gain = known / total * found.gain - log2(found.possible) * (rows.scale / total)
    f, unit = xlogx(rows, total)
    least, most, rest = inf, 0.0, f[total] - f[total - known]
    for _, _, masses in found.close:
        left = sum(masses)
        information = (rest - f[left] - f[known - left]) / unit
        least = information if information < least else least
        most = information if information > most else most
    return Rough(attribute, gain, least, most, found)


def _branches(rows: PackedRows, rough: Rough) -> list[list[int]]:
    if rough.found:
        return sides(rough.found.close[0][2], rough.found.known)
    return rows.by_value(rough.attribute)


def _shape(rows: PackedRows, rough: Rough) -> Hashable:
    """All that an offer's gain ratio depends on."""
    found, branches = rough.found, _branches(rows, rough)
    known, sizes = shape([totals(branches)]), sorted(filter(None, map(sum, branches)))
    return found.possible if found else 1, known, shape(branches), *sizes


def _split(rows: PackedRows, rough: Rough, task: Task) -> Split:
    if not rough.found:
        return Split(rough.attribute)
    levels, (low, high, _) = rows.store.columns[rough.attribute].levels, rough.found.close[0]
    cut = threshold(levels[low], levels[high], task.training_values[rough.attribute])
    return Split(rough.attribute, (cut,))
