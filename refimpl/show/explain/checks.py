"""The two kinds of decision in words: a rule that was checked, and a contest that was won."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from refimpl.core.decisions import Check, Choice, Criterion
from refimpl.exact import real
from refimpl.show.explain.document import Grid
from refimpl.show.explain.figures import digits_to_part, exact, listed

T = TypeVar("T")

SIDES = {
    "few-cases": ("weight", "2 × min_rows"),
    "support": ("majority / N", "min_support"),
    "purity": ("majority / mass", "purity"),
    "cost-ratio": ("M", "max_cost_ratio"),
    "test-cost": ("T", "max_test_cost"),
    "total-cost": ("cost as a leaf", "cost as a split"),
    "collapsed": ("its leaves' errors", "its own errors − 0.001"),
    "leaf-vs-tree": ("L", "T + 0.1"),
    "leaf-vs-branch": ("L", "B + 0.1"),
    "branch-vs-tree": ("B", "T + 0.1"),
}
"""What each rule compares."""

MEASURES = {
    "objective": "score",
    "cost_ratio": "M",
    "test_cost": "T",
    "gain_ratio": "gain ratio",
    "expected_cost": "expected cost",
    "rows": "count",
    "votes": "total of votes",
}
"""What each criterion of a contest measures."""


def comparisons(checks: Iterable[Check]) -> list[Check]:
    """The checks that compare two numbers."""
    return [check for check in checks if check.relation]


def rule_text(method: str, check: Check) -> str:
    """The comparison in general: "majority / N ≤ min_support"."""
    left, right = ("cases", "min_cases") if method == "case-based" else SIDES[check.rule]
    return f"{left} {check.relation} {right}"


def both_sides(check: Check) -> tuple[str, str]:
    """The check's two numbers, with enough digits to tell them apart."""
    assert check.value is not None
    if check.threshold is None:
        return exact(check.value), "off"
    digits = digits_to_part(check.value, check.threshold)
    return exact(check.value, digits), exact(check.threshold, digits)


def checks_table(checks: Iterable[Check], method: str = "") -> Grid:
    """Each comparison with its figures, in the order in which they were made."""
    rows = [
        [rule_text(method, check), *both_sides(check), _answer(check)]
        for check in comparisons(checks)
    ]
    return Grid(["check", "left", "right", "holds"], rows)


def contest_text(
    choice: Choice[T], name: Callable[[T], str], earliest: str, objective: str = "score"
) -> str:
    """Who won, and by which criterion or tie-break. `earliest` is the last tie-break."""
    winner, field = name(choice.winner), choice.candidates
    if len(field) == 1:
        return f"{winner} wins, having no rival."
    sentences: list[str] = []
    for criterion, best in choice.rounds:
        measure = objective if criterion.field == "objective" else MEASURES[criterion.field]
        extreme = "largest" if criterion.sign > 0 else "smallest"
        top = getattr(choice.winner, criterion.field)
        if len(best) > 1 and sentences and len(best) == len(field):
            sentences.append(f"They tie on {measure} too, at {exact(top)}.")
        elif len(best) > 1:
            tied = listed(map(name, best))
            sentences.append(f"{tied} tie exactly for the {extreme} {measure}, {exact(top)}.")
        else:
            rival = _runner_up([each for each in field if each is not choice.winner], criterion)
            digits = digits_to_part(top, second := getattr(rival, criterion.field))
            sentences.append(
                f"{winner} wins {'the tie ' * bool(sentences)}with the {extreme} {measure}: "
                f"{exact(top, digits)}, against {exact(second, digits)} for {name(rival)}."
            )
        field = best
    if len(field) > 1:
        sentences.append(f"The tie goes to {earliest}: {winner}.")
    return " ".join(sentences)


def _answer(check: Check) -> str:
    return "–" if check.threshold is None else "yes" if check.holds else "no"


def _runner_up(others: list[T], criterion: Criterion) -> T:
    """The nearest rival, for show: floats are enough to pick it."""

    def merit(candidate: Any) -> float:
        return criterion.sign * round(real(getattr(candidate, criterion.field)).approx, 13)

    return max(others, key=merit)
