"""The two ways in which anything is decided. Both return the reason along with the result."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from refimpl.exact import Number, compare, proved_equal


class Criterion(NamedTuple):
    """Prefer the candidates whose `field` is largest (`sign` 1) or smallest (`sign` −1)."""

    field: str
    sign: int

    def of(self, candidate: Any) -> Any:
        """The field of a record or of a dict."""
        return candidate[self.field] if type(candidate) is dict else getattr(candidate, self.field)


def largest(field: str) -> Criterion:
    """Prefer the largest value of this field."""
    return Criterion(field, 1)


def smallest(field: str) -> Criterion:
    """Prefer the smallest value of this field."""
    return Criterion(field, -1)


class Round(NamedTuple):
    """The candidates that were still `best` after a criterion."""

    criterion: Criterion
    best: Sequence[Any]

    @property
    def proved(self) -> bool:
        """False if these tie only in that their first 200 digits agree."""
        first, *others = map(self.criterion.of, self.best)
        return all(proved_equal(first, other) for other in others)


class Choice[T](NamedTuple):
    """A winner, the candidates that it beat, and a round for each criterion that was needed."""

    candidates: Sequence[T]
    winner: T
    rounds: Sequence[Round]

    @property
    def decided_by(self) -> str:
        """The field that left one candidate, or "order" if the earliest of several won."""
        criterion, best = self.rounds[-1]
        return criterion.field if len(best) == 1 else "order"


def choose[T](candidates: Sequence[T], *criteria: Criterion) -> Choice[T]:
    """Apply the criteria in turn until one candidate is left. After the last, the earliest wins."""
    rounds, best = [], candidates
    for criterion in criteria:
        scores = list(map(criterion.of, best))
        top, leaders = scores[0], [best[0]]
        for candidate, score in zip(best[1:], scores[1:], strict=True):
            sign = compare(score, top) * criterion.sign
            if sign > 0:
                top, leaders = score, [candidate]
            elif sign == 0:
                leaders.append(candidate)
        best = leaders
        rounds.append(Round(criterion, best))
        if len(best) == 1:
            break
    return Choice(candidates, best[0], rounds)


Relation = Literal["<", "≤", "≥", ">"]
_RELATIONS = {"<": operator.lt, "≤": operator.le, "≥": operator.ge, ">": operator.gt}


class Check(NamedTuple):
    """Whether a rule holds. A rule that compares keeps both sides; with no threshold it is off."""

    rule: str
    holds: bool
    value: Number | float | None = None
    relation: Relation | None = None
    threshold: Number | float | None = None


def check(
    rule: str, value: Number | float, relation: Relation, threshold: Number | float | None
) -> Check:
    """The rule "value relation threshold"."""
    holds = threshold is not None and _RELATIONS[relation](value, threshold)
    return Check(rule, holds, value, relation, threshold)


class Verdict(NamedTuple):
    """The rule that applies, if any, and the checks that were made to find it."""

    rule: str | None
    checks: tuple[Check, ...]


def first_rule(checks: Iterable[Check]) -> Verdict:
    """Make the checks in order, and stop at the first that holds."""
    made = []
    for each in checks:
        made.append(each)
        if each.holds:
            return Verdict(each.rule, tuple(made))
    return Verdict(None, tuple(made))
