"""Every comparison that a fit and its predictions rest on, seen by watching the plain steps run.

That includes the ones that leave no mark on the answer: a losing attribute's cuts, a subtree that
was pruned away, the C4.5 runs of S1. Had one gone the other way, the answer might differ.

`Watch` has a method for each step that compares, which takes its result and then its arguments.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from refimpl.core.cuts import every_cut
from refimpl.core.information import sizes, totals
from refimpl.core.rows import missing, value_counts
from refimpl.core.shares import total_weight
from refimpl.core.steps import PLAIN, Function, Reading, Steps
from refimpl.core.tree import Node
from refimpl.exact import Real, ratio

Calls = Iterable[tuple[Any, Any]]
"""Pairs of numbers that are compared."""


class WatchedSteps(Steps):
    """Steps that note their `calls`."""

    def __init__(self, method: str, readings: Sequence[Reading]) -> None:
        super().__init__(method, [*readings, PLAIN])
        self.calls: list[tuple[Any, Any]] = []
        self._watch = Watch(Steps(method, readings))

    def bind(self, function: Any) -> Any:
        return self._bind(function, True)

    def _bind(self, function: Function, replace: bool) -> Function:
        bound = super()._bind(function, replace)
        watch = getattr(self._watch, function.__name__, None)
        if not (watch and function.__module__.startswith("refimpl.")):
            return bound

        def watched(*args: Any, **keywords: Any) -> Any:
            result = bound(*args, **keywords)
            self.calls += () if keywords else watch(result, *args)
            return result

        return watched


class Watch:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps

    def choose(self, choice: Any, entrants: Any, *_: Any) -> Calls:
        for criterion, best in choice.rounds:
            yield from _against(criterion.of(best[0]), map(criterion.of, entrants))
            entrants = best

    def prediction(self, made: Any, *_: Any) -> Calls:
        return _against(made.probabilities[made.label], made.probabilities.values())

    def every_cut(self, _: Any, cells: Any, classes: Any, least: Any = 0, gap: Any = 0) -> Calls:
        for low, high, *sides in every_cut(cells, classes) if least or gap else ():
            yield from [(min(sizes(sides)), least), (high - low, gap)]

    def best_cuts(self, _: Any, cuts: Any) -> Calls:
        entropies = [self._steps.conditional_entropy([cut.left, cut.right]) for cut in cuts]
        return _against(min(entropies), entropies) if any(entropies) else ()

    # C4.5

    def nominal_split(self, _: Any, a: int, cells: Any, values: Any, classes: Any, m: Any) -> Calls:
        return [(size, m) for size in sizes(value_counts(cells, values, classes))]

    def numeric_split(self, _: Any, a: int, cells: Any, values: Any, *rest: Any) -> Calls:
        (classes, min_rows, *_), unknown = rest, missing(cells)
        known = total_weight(cells) - total_weight(unknown)
        yield len(cells) - len(unknown), 2 * self._steps.least_side(known, len(classes), min_rows)

    def threshold(self, _: Any, low: Any, high: Any, values: Any) -> Calls:
        return [(value, ratio(low + high, 2)) for value in values if low < value < high]

    def scored(self, score: Any, *_: Any) -> Calls:
        yield score.gain, 0

    def choose_split(self, _: Any, valid: Any, left_out: Any = ()) -> Calls:
        gains = [score.gain for score in valid if score.split.attribute not in left_out]
        return [(score.gain, self._steps.least_gain(gains)) for score in valid if gains]

    def prune(self, _: Any, node: Any, *rest: Any) -> Calls:
        weights = [child.weight for child in node.present]
        return _against(max(weights), weights) if any(c.split for c in node.present) else ()

    # The case-based classifier

    def hits(self, _: Any, tree: Node, *rest: Any) -> Calls:
        return tree_calls(tree)

    def feature_weights(self, _: Any, ratios: Any) -> Calls:
        return [(each, 0) for each in ratios.values() if isinstance(each, Real)]

    def rank(self, _: Any, ratios: Any) -> Calls:
        return [*self.feature_weights(_, ratios), *pairwise(sorted(filter(None, ratios.values())))]

    def keeps(self, _: Any, without: Any, before: Any) -> Calls:
        yield without, before

    def nearest(self, chosen: Any, distances: Any, k: int) -> Calls:
        taken = [distances[i] for i in chosen]
        return [*pairwise(taken), *[(taken[-1], d) for d in sorted(distances)[len(taken) :]]]

    # The uncertain tree

    def allowed_cuts(self, _: Any, cells: Any, cuts: Any, classes: Any, min_mass: Any) -> Calls:
        masses = sizes(self._steps.cardinalities(cells, cuts, classes))
        return [(min(sum(masses[:i]), sum(masses[i:])), min_mass) for i in range(1, len(masses))]

    def leader(self, _: Any, masses: Any, training: Any) -> Calls:
        parts = self._steps.parts(masses, training)
        return _against(max(parts), parts)

    def join_light(self, _: Any, cuts: Any, table: Any, training: Any, merge: Any) -> Calls:
        group: list[Any] = []
        for masses in table:
            support = self._steps.support(totals([*group, masses]), training)
            yield support, merge
            group = [*group, masses] if support < merge else []


def tree_calls(tree: Node) -> Calls:
    """The checks at each node, also those that pruning took away, and the leaves' majorities."""
    pending, seen = [tree], set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            pending += filter(None, [*node.children, node.why.replaced, node.why.raised_from])
            checks = node.why.checks + node.why.pruning
            yield from ((c.value, c.threshold) for c in checks if c.threshold is not None)
    for node in tree.walk():
        if node.weight and not (node.split and all(child.weight for child in node.present)):
            yield from _against(max(node.counts), node.counts)


def _against(winner: Any, numbers: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    """The winner against each of the numbers but itself."""
    rivals = list(numbers)
    del rivals[next(i for i, each in enumerate(rivals) if each is winner or each == winner)]
    return ((winner, rival) for rival in rivals)
