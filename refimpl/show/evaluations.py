"""What `evaluate` and `compare` found, as text and as JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from refimpl.core.numerals import show_rounded
from refimpl.evaluation import Comparison, Evaluation
from refimpl.exact import approximate
from refimpl.read.sheet import counted
from refimpl.show.terminal import pad, printable, width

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


def evaluation_text(result: Evaluation) -> str:
    """The figures, then the confusion matrix."""
    show = {name: _figure(name, result) for name in FIGURES}
    mean = " (means over the folds)" if result.folds else ""
    facts = {
        "accuracy": f"{_percent(result.accuracy)} ({result.correct:,} of {result.rows:,})",
        "tree": f"nodes {show['nodes']}, leaves {show['leaves']}{mean}",
    }
    if result.distances is not None:
        facts["distances"] = f"{show['distances']} for each query"
    if result.total_cost is not None:
        facts["cost"] = (
            f"{show['total_cost']} for each row: {show['test_cost']} in tests, "
            f"{show['misclassification_cost']} in mistakes"
        )
    lines = "\n".join(f"{name:<11}{fact}" for name, fact in facts.items())
    return f"{result.method}, {_how(result)}\n\n{lines}\n\n{_confusion(result)}"


def comparison_text(comparison: Comparison) -> str:
    """One line for each method."""
    parts = []
    if results := list(comparison.results.values()):
        used = [name for name in FIGURES if any(getattr(r, name) is not None for r in results)]
        rows = [["method", "accuracy", *(FIGURES[name] for name in used)]]
        for result in results:
            figures = [_figure(name, result) for name in used]
            rows.append([result.method, _percent(result.accuracy), *figures])
        parts += [_how(results[0]), _aligned(rows)]
    if comparison.left_out:
        parts.append("\n".join(f"{k} is left out: {v}" for k, v in comparison.left_out.items()))
    return "\n\n".join(parts)


def evaluation_json(result: Evaluation) -> dict[str, Any]:
    """Plain JSON numbers. A figure that does not apply is null."""
    exact = {name: getattr(result, name) for name in ("accuracy", *FIGURES)}
    return {
        **{name: getattr(result, name) for name in ("method", "folds", "seed", "rows", "correct")},
        **{name: None if value is None else _json_number(value) for name, value in exact.items()},
        "classes": result.classes,
        "confusion": result.confusion,
    }


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    """The results in a list, and the reasons for leaving any out."""
    results = list(map(evaluation_json, comparison.results.values()))
    return {"results": results, "left_out": comparison.left_out}


def _json_number(value: Fraction) -> float | int:
    """JSON has no infinity, so a cost past the largest float stays an integer."""
    return approximate(value) if value < 2**53 else round(value)


def _how(result: Evaluation) -> str:
    rows = counted(result.rows, "row")
    if result.folds is None:
        return f"tested on {rows}"
    return f"{result.folds}-fold cross-validation on {rows}, seed {result.seed}"


def _percent(part: Fraction) -> str:
    """One decimal, and 100% only if there is no mistake at all."""
    return f"{float(part) if part == 1 else min(float(part), 0.999):.1%}"


def _figure(name: str, result: Evaluation) -> str:
    if (value := getattr(result, name)) is None:
        return "-"
    if not name.endswith("cost"):
        return f"{float(value):,.{1 if result.folds or name == 'distances' else 0}f}"
    return f"{float(value):,.2f}" if not value or 0.1 <= value < 10**12 else show_rounded(value, 2)


def _confusion(result: Evaluation) -> str:
    """Rows are the actual classes. Columns are numbered if their names would not fit."""
    names = list(map(printable, result.classes))
    counts = [list(map(str, row)) for row in result.confusion]

    def matrix(side: Sequence[str], top: Sequence[str]) -> str:
        rows = [[name, *row] for name, row in zip(side, counts, strict=True)]
        return _aligned([["actual ↓ predicted →", *top], *rows])

    named = matrix(names, names)
    if width(named.partition("\n")[0]) <= _WIDEST:
        return named
    numbers = [str(number) for number in range(1, len(names) + 1)]
    side = [f"{n:>{len(numbers[-1])}} {name}" for n, name in zip(numbers, names, strict=True)]
    return matrix(side, numbers)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left, and the others to the right."""
    first, *others = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        pad(name, first)
        + "".join(" " * (2 + size - width(c)) + c for c, size in zip(cells, others, strict=True))
        for name, *cells in rows
    )
