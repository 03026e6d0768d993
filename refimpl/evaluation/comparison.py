"""The methods and baselines that apply to a table, measured on the same folds."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from refimpl.core.errors import InvalidParameter, LimitExceeded, quoted
from refimpl.core.options import option
from refimpl.core.steps import Steps
from refimpl.evaluation import report
from refimpl.evaluation.case_based import plain_knn
from refimpl.evaluation.cost_sensitive import cheapest_class, prices_of
from refimpl.evaluation.folds import Progress, Trial
from refimpl.evaluation.learners import commonest_class
from refimpl.evaluation.measure import Evaluation, measure
from refimpl.evaluation.uncertain import on_midpoints
from refimpl.methods import METHODS, Setup, parameters_of, set_up
from refimpl.read.sheet import as_list
from refimpl.readings import Readings, load

MAX_KNN_PAIRS = 10_000_000
"""Plain KNN compares every test row with every training row. Past this, it runs only on request."""


class Comparison(NamedTuple):
    """The `results` by name, and why any method that applies was `left_out`."""

    results: dict[str, Evaluation]
    left_out: dict[str, str]

    def __repr__(self) -> str:
        return report.as_text(report.of_comparison(self))

    def _repr_html_(self) -> str:
        return report.as_html(report.of_comparison(self))


def compare(
    table: object,
    /,
    *,
    folds: int | None = None,
    seed: int = 0,
    test: object = None,
    only: str | Iterable[str] | None = None,
    reading: Readings = None,
    progress: Progress | None = None,
    **params: Any,
) -> Comparison:
    """Measure every method and baseline that applies, or `only` some. See `evaluate`.

    A parameter goes to each method that has it, and a reading to each that it concerns. If `tests`
    or `misclassification` is given, all the methods' predictions are priced by those costs.
    """
    trial, readings = Trial(table, folds, seed, test, progress), load(reading)
    setups = share_out(params, readings)
    prices = prices_of(trial, *setups["cost-sensitive"][1:]) if priced(params) else None
    field = _field(setups, priced(params), any(t.schema.has_intervals for t in trial.tables))
    names, comparison = list(field) if only is None else as_list(only), Comparison({}, {})
    if stray := [name for name in names if name not in field]:
        complaint = f"{quoted(stray[0])} is not among those that apply here: {', '.join(field)}"
        raise InvalidParameter(f"only: {complaint}")
    for each in readings:
        if not any(each in field[name].steps.readings for name in names):
            raise InvalidParameter(f"{each.name} concerns none of {', '.join(names)}")
    for name in dict.fromkeys(names):
        if name == "knn" and only is None and trial.rows * len(trial.table) > MAX_KNN_PAIRS:
            comparison.left_out[name] = f"it is slow here; ask for it with {option('only', name)}"
            continue
        try:
            comparison.results[name] = measure(name, field[name], trial, prices)
        except LimitExceeded as error:
            comparison.left_out[name] = str(error)
    return comparison


def _field(setups: Mapping[str, Setup], priced: bool, intervals: bool) -> dict[str, Setup]:
    """Who takes part, in order."""
    tree, cases, uncertain, c45 = map(setups.__getitem__, METHODS)
    plain = Setup(commonest_class, tree.settings, Steps(tree.steps.method))
    field = {"majority": plain}
    if priced:
        field["cheapest"] = plain._replace(learn=cheapest_class)
    if not intervals:
        field |= {"c45": c45, "cost-sensitive": tree}
        if priced:
            field["post-pruned"] = tree.but(post_prune=True)
            field |= {objective: tree.but(objective=objective) for objective in ("eg2", "gain")}
        field |= {"case-based": cases, "knn": cases._replace(learn=plain_knn)}
    field |= {f"uncertain-{split}": uncertain.but(split=split) for split in ("segments", "binary")}
    if intervals:
        field["binary-midpoints"] = on_midpoints(field["uncertain-binary"])
        field["c45-midpoints"] = on_midpoints(c45)
    return field


def priced(params: Mapping[str, Any]) -> bool:
    """Whether any costs are given."""
    return "tests" in params or "misclassification" in params


def share_out(params: Mapping[str, Any], readings: Readings) -> dict[str, Setup]:
    """Each method, with those parameters that it has and those readings that concern it."""
    known = [*parameters_of(method) for method in METHODS]
    for name in params:
        InvalidParameter.unless_among(name, known, "unknown parameter")
    shares = {m: {k: v for k, v in params.items() if k in parameters_of(m)} for m in METHODS}
    return {m: set_up(m, shares[m], readings, strict=False) for m in METHODS}
