"""The methods and baselines that apply to a table, measured on the same folds."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from refimpl import methods
from refimpl.core.errors import InvalidParameter, LimitExceeded, did_you_mean, quoted
from refimpl.core.parameters import read_settings
from refimpl.core.table import Table
from refimpl.evaluation import learners
from refimpl.evaluation.folds import Trial
from refimpl.evaluation.learners import Learner
from refimpl.evaluation.measure import Evaluation, Progress, costs_of, measure

MAX_KNN_PAIRS = 10_000_000
"""Plain KNN compares every test row with every training row. Past this, it runs only on request."""


class Comparison(NamedTuple):
    """The `results` by name, and why any method that applies was `left_out`."""

    results: dict[str, Evaluation]
    left_out: dict[str, str]


def compare(
    table: Table,
    /,
    *,
    folds: int | None = None,
    seed: int = 0,
    test: Table | None = None,
    only: str | Iterable[str] | None = None,
    progress: Progress | None = None,
    **params: Any,
) -> Comparison:
    """Measure every method and baseline that applies, or `only` some. See `evaluate`.

    A parameter goes to each method that has it. If `tests` or `misclassification` is given, all
    the methods' predictions are priced by those costs.
    """
    trial, shares = Trial(table, folds, seed, test), share_out(params)
    priced = "tests" in params or "misclassification" in params
    costs = costs_of(trial, shares["cost-sensitive"]) if priced else None
    field: dict[str, Learner] = {"majority": learners.commonest_class}
    if costs:
        size = len(table.schema.classes)  # a test table may have more
        field["cheapest"] = learners.cheapest_class([row[:size] for row in costs.matrix[:size]])
    field |= _for_intervals(shares) if trial.has_intervals else _for_points(shares, priced)
    comparison = Comparison({}, {})
    for name in field if only is None else _chosen(only, field):
        if name == "knn" and only is None and trial.rows * len(table) > MAX_KNN_PAIRS:
            comparison.left_out[name] = "it is slow on this many rows; ask for it with --only"
            continue
        try:
            comparison.results[name] = measure(name, field[name], trial, costs, progress)
        except LimitExceeded as error:
            comparison.left_out[name] = str(error)
    return comparison


Shares = Mapping[str, Mapping[str, Any]]


def _for_points(shares: Shares, priced: bool) -> dict[str, Learner]:
    field = {name: _variant(shares, name) for name in ("c45", "cost-sensitive")}
    for objective in ("eg2", "gain") if priced else ():
        field[objective] = _variant(shares, "cost-sensitive", objective=objective)
    field["case-based"] = _variant(shares, "case-based")
    field["knn"] = learners.plain_knn(shares["case-based"])
    return field | _uncertain(shares)


def _for_intervals(shares: Shares) -> dict[str, Learner]:
    field = _uncertain(shares)
    field["binary-midpoints"] = learners.on_midpoints(field["uncertain-binary"])
    field["c45-midpoints"] = learners.on_midpoints(_variant(shares, "c45"))
    return field


def _uncertain(shares: Shares) -> dict[str, Learner]:
    splits = ("segments", "binary")
    return {f"uncertain-{split}": _variant(shares, "uncertain", split=split) for split in splits}


def _variant(shares: Shares, method: str, **fixed: Any) -> Learner:
    return learners.method(method, {**shares[method], **fixed})


def share_out(params: Mapping[str, Any]) -> Shares:
    """Each method's parameters, checked before any long work starts."""
    owned = {method: methods.parameters_of(method) for method in methods.METHODS}
    known = [name for names in owned.values() for name in names]
    for name in params:
        if name not in known:
            raise InvalidParameter(f"unknown parameter {quoted(name)}{did_you_mean(name, known)}")
    shares = {}
    for method, names in owned.items():
        shares[method] = {name: value for name, value in params.items() if name in names}
        read_settings(methods.package(method).Settings, shares[method])
    return shares


def _chosen(only: str | Iterable[str], field: Mapping[str, Learner]) -> list[str]:
    names = list(dict.fromkeys([only] if isinstance(only, str) else only))
    for name in names:
        if name not in field:
            raise InvalidParameter(
                f"only: {quoted(name)} is not among those that apply here: {', '.join(field)}"
            )
    return names
