"""What `evaluate` and `compare` found, as text, as HTML and as JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any
lazy import json
lazy from html import escape

from refimpl.core.errors import counted
from refimpl.core.numerals import show_rounded
from refimpl.exact import approximate
from refimpl.show.terminal import aligned, printable, width
lazy from refimpl.evaluation.comparison import Comparison
lazy from refimpl.evaluation.measure import Evaluation

FIGURES = {
    "nodes": "nodes",
    "leaves": "leaves",
    "distances": "distances",
    "test_cost": "tests",
    "misclassification_cost": "mistakes",
    "total_cost": "total cost",
}
"""Each figure of an `Evaluation` that may be None, and its column's heading."""

_WIDEST = 100
_CORNER = "actual ↓ predicted →"

Report = Sequence[str | Sequence[Sequence[str]]]
"""Lines of text, and tables that start with their headings."""


def of_evaluation(result: Evaluation) -> Report:
    """The figures, the confusion matrix, and each class's recall and precision."""
    show = {name: _figure(name, result) for name in FIGURES}
    mean = " (means over the folds)" if result.folds else ""
    cost = "{total_cost} for each row: {test_cost} in tests, {misclassification_cost} in mistakes"
    facts = {
        "readings": printable(", ".join(result.readings)),
        "accuracy": f"{_percent(result.accuracy)} ({result.correct:,} of {result.rows:,})",
        "by fold": " ".join(map(_percent, result.fold_accuracies)),
        "tree": f"nodes {show['nodes']}, leaves {show['leaves']}{mean}",
        "distances": f"{show['distances']} for each query" * (result.distances is not None),
        "cost": cost.format(**show) * (result.total_cost is not None),
    }
    lines = [f"{label:<11}{fact}" for label, fact in facts.items() if fact]
    shares = zip(result.classes, result.recall.values(), result.precision.values(), strict=True)
    by_class = [["class", "recall", "precision"]]
    by_class += [[printable(name), *map(_percent, parts)] for name, *parts in shares]
    return f"{result.method}, {_how(result)}", "\n".join(lines), _confusion(result), by_class


def of_comparison(comparison: Comparison) -> Report:
    """One line for each method, then the readings in force and what was left out."""
    results = list(comparison.results.values())
    used = [name for name in FIGURES if any(getattr(r, name) is not None for r in results)]
    rows = [["method", "accuracy", *(FIGURES[name] for name in used)]]
    rows += [[r.method, _percent(r.accuracy), *(_figure(n, r) for n in used)] for r in results]
    notes = [
        f"{name} is in force for {', '.join(r.method for r in results if name in r.readings)}"
        for name in dict.fromkeys(name for result in results for name in result.readings)
    ]
    notes += [f"{name} is left out: {why}" for name, why in comparison.left_out.items()]
    below = ["\n".join(map(printable, notes))] if notes else []
    return [_how(results[0]), rows, *below] if results else below


def as_text(report: Report) -> str:
    """For a terminal."""
    parts = [[each] if isinstance(each, str) else aligned(each, right=True) for each in report]
    return "\n\n".join(map("\n".join, parts))


def as_html(report: Report) -> str:
    """For Jupyter."""

    def table(rows: Sequence[Sequence[str]]) -> str:
        tagged = zip(["th"] + ["td"] * (len(rows) - 1), rows, strict=True)
        cells = ["".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) for tag, row in tagged]
        return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"

    return "".join(f"<pre>{escape(p)}</pre>" if isinstance(p, str) else table(p) for p in report)


def as_json(found: Any) -> str:
    """An evaluation, or a comparison with its results in a list. What does not apply is null."""
    if not hasattr(found, "results"):
        return json.dumps(_fields(found), default=_json_number)
    whole = {"results": list(map(_fields, found.results.values())), "left_out": found.left_out}
    return json.dumps(whole, default=_json_number)


def _fields(result: Evaluation) -> dict[str, Any]:
    derived = "rows", "correct", "accuracy", "recall", "precision", "total_cost"
    return result._asdict() | {name: getattr(result, name) for name in derived}


def _json_number(value: Fraction) -> float | int:
    """JSON has no infinity, so a cost past the largest float stays an integer."""
    return approximate(value) if value < 2**53 else round(value)


def _how(result: Evaluation) -> str:
    rows = counted(result.rows, "row")
    if result.folds is None:
        return f"tested on {rows}"
    return f"{result.folds}-fold cross-validation on {rows}, seed {result.seed}"


def _percent(part: Fraction | None) -> str:
    """One decimal, and 100% only if there is no mistake at all."""
    return "-" if part is None else f"{1 if part == 1 else min(float(part), 0.999):.1%}"


def _figure(name: str, result: Evaluation) -> str:
    if (value := getattr(result, name)) is None:
        return "-"
    if not name.endswith("cost"):
        return f"{float(value):,.{1 if result.folds or name == 'distances' else 0}f}"
    return f"{float(value):,.2f}" if not value or 0.1 <= value < 10**12 else show_rounded(value, 2)


def _confusion(result: Evaluation) -> list[list[str]]:
    """Rows are the actual classes. Columns are numbered if their names would not fit."""
    side = top = list(map(printable, result.classes))
    if sum(max(width(name), len(str(result.rows))) + 2 for name in top) > _WIDEST - len(_CORNER):
        top = [str(number) for number in range(1, len(side) + 1)]
        side = [f"{n:>{len(top[-1])}} {name}" for n, name in zip(top, side, strict=True)]
    rows = [[name, *map(str, row)] for name, row in zip(side, result.confusion, strict=True)]
    return [[_CORNER, *top], *rows]
