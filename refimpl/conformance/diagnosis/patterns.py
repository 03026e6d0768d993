"""Which rule a run's failures point at, by their likeness to those of the known mistakes.

A program whose wrong answers are just those of a known mistake very likely has it. Otherwise a rule
is likely if one of its mistakes fails much alike, if its mistakes tend to give the same kinds of
difference as the program, and if few other rules' mistakes fail the same cases.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import fsum, log, sqrt
from statistics import fmean
from typing import NamedTuple

from refimpl.conformance.diagnosis.record import Known, Mark, is_recorded, mark
from refimpl.conformance.outcomes import Outcome

AGREEMENT = 0.25, 0.75, 1
"""What a shared failure counts for: by itself, with the same symptom, and with the same mark."""
NEAREST, SURPRISE, BLAME = 7.5, 1.1, 1.0
"""The weights in a rule's score. They are fitted to the known mistakes, each left out in turn."""
SLIP = 0.9
"""A mechanical slip counts for a little less than a mistake that was written out."""
UNSEEN_KIND, UNSEEN_CASE = 0.015, 0.001
"""What stands in for 0 under a logarithm."""

Marks = Mapping[str, Mark]


class Match(NamedTuple):
    """A mistake, its `likeness` to a run from 0 to 1, and the failures that it reproduces.

    It is `exact` if the run differs only by failing more, and `live` if it was just tried.
    """

    likeness: float
    exact: bool
    rule: str
    mistake: str
    reproduced: set[str]
    live: bool = False
    readings: tuple[str, ...] = ()

    def within(self, failures: set[str]) -> Match:
        """An exact match, against only these failures."""
        reproduced = self.reproduced & failures
        return self._replace(likeness=sqrt(len(reproduced) / len(failures)), reproduced=reproduced)


class Pattern:
    """A run's failures, beside those that each known mistake would have had on the same cases."""

    def __init__(self, outcomes: Sequence[Outcome], mistakes: Iterable[Known]) -> None:
        self.cases = {o.case.name: o.case for o in outcomes if is_recorded(o.case)}
        failed = [o for o in outcomes if o.case.name in self.cases]
        self.ours = {o.case.name: mark(o.difference) for o in failed if o.difference}
        methods = {self.cases[name].method for name in self.ours}
        unchecked = {*o.unchecked for o in outcomes if o.case.method in methods}
        self.theirs: dict[str, dict[Known, Marks]] = defaultdict(dict)
        for each in [each for each in mistakes if methods.intersection(each.methods.split())]:
            if marks := {name: m for name, m in each.marks(unchecked) if name in self.cases}:
                self.theirs[each.rule][each] = marks

    def matches(self) -> Iterator[Match]:
        """Each mistake that shares a failure with the run. Likeness is a weighted cosine."""
        ours, by_rule = self.ours, [set().union(*own.values()) for own in self.theirs.values()]
        rules = Counter(name for names in by_rule for name in names)
        weights = {name: 1 / (1 + rules[name]) for name in self.cases}  # a rare failure says more
        our_size = sum(weights[name] for name in ours)
        for mistake, marks in [*own.items() for own in self.theirs.values()]:
            levels = {
                name: (ours[name].symptom == each.symptom) + (ours[name] == each)
                for name, each in marks.items()
                if name in ours
            }
            if shared := sum(weights[name] * AGREEMENT[levels[name]] for name in levels):
                likeness = shared / sqrt(our_size * sum(weights[name] for name in marks))
                likeness *= 1 if mistake.written else SLIP
                same = {name for name in levels if ours[name] == marks[name]}
                yield Match(likeness, len(same) == len(marks), mistake.rule, mistake.words, same)

    def scores(self, found: Sequence[Match]) -> dict[str, float]:
        """For each rule among the matches. Only the order of the scores means anything."""
        nearest: dict[str, float] = {}
        for match in found:
            nearest[match.rule] = max(match.likeness, nearest.get(match.rule, 0))
        blame = self._blame(nearest)
        return {
            rule: NEAREST * nearest[rule] - SURPRISE * self._surprise(rule) + BLAME * blame[rule]
            for rule in nearest
        }

    def _surprise(self, rule: str) -> float:
        """How unusual it is, in this rule, to give the run's kinds of difference and no others."""
        own, ours = self.theirs[rule].values(), self._kinds(self.ours)
        giving = Counter(kind for marks in own for kind in self._kinds(marks))
        chances = {k: (giving[k] + UNSEEN_KIND) / (len(own) + 1) for k in ours | giving.keys()}
        return sqrt(-fsum(log(p if kind in ours else 1 - p) for kind, p in chances.items()))

    def _kinds(self, marks: Marks) -> set[tuple[str, str, str]]:
        cases = [(self.cases[name], each.symptom) for name, each in marks.items()]
        return {(case.method, case.request["op"], symptom) for case, symptom in cases}

    def _blame(self, rules: Collection[str]) -> dict[str, float]:
        """The mean logarithm of a rule's share in a failure. Each rule has 1 to spread over all."""
        parts: dict[str, dict[str, float]] = {name: defaultdict(float) for name in self.ours}
        for rule, own in self.theirs.items():
            for marks in own.values():
                for name in marks.keys() & parts.keys():
                    parts[name][rule] += 1 / (len(own) * len(marks))
        shares = [(part, sum(part.values())) for part in parts.values() if part] or [({}, 1)]
        return {
            rule: fmean(log(part.get(rule, 0) / whole + UNSEEN_CASE) for part, whole in shares)
            for rule in rules
        }
