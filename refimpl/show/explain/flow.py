"""How a query's weight flows down C4.5's tree or the uncertain one, and what it adds up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from refimpl.core.flow import Arrival, Prediction
from refimpl.core.information import Branches
from refimpl.core.schema import Value
from refimpl.core.tree import Node
from refimpl.exact import proved_equal
from refimpl.show.explain.decisions import UNPROVED
from refimpl.show.explain.document import Block, Grid, Verdict
from refimpl.show.explain.figures import brief, exact, listed
from refimpl.show.explain.teacher import Teacher
from refimpl.show.places import Place
from refimpl.show.words import conditions, counts_text

MOST_ARRIVALS = 12


class FlowTeacher(Teacher):
    """Explains a tree down which a weight flows."""

    def branches(self, score: Any) -> Branches:
        return getattr(score, "branches", ())

    def query(self, values: Sequence[Value], prediction: Prediction) -> Iterator[Block]:
        """The way that all of the query takes, where it divides, and the classes' probabilities."""
        label, chances, arrivals = prediction
        taken = dict.fromkeys(step for each in arrivals for step in each.path)
        branches = Counter(node for node, _ in taken)
        if forks := [node for node in branches if branches[node] > 1]:
            yield from self._divided(values, prediction, forks)
        else:
            path, leaf, _ = arrivals[0]
            name, rows = self.link(leaf), self._rows(arrivals[0])
            yield Verdict(f"All of it reaches leaf {name}, of class {label}. Its rows: {rows}.")
            yield self.way_table(Place(leaf, path), f"⇒ {label}")
        shown = [name for name, chance in chances.items() if float(chance) or name == label]
        table = [[name, exact(chances[name])] for name in shown]
        yield self.formulas.rule("probabilities")
        yield Grid(["class", "probability"], table, shown.index(label))

    def _divided(
        self, values: Sequence[Value], prediction: Prediction, forks: Sequence[Node]
    ) -> Iterator[Block]:
        """Where and why the query divides, and where its parts end."""
        label, chances, arrivals = prediction
        text = f"It is divided among {len(arrivals):,} leaves, which give {label} "
        text += f"the largest probability, {exact(chances[label])}."
        tied = [name for name, chance in chances.items() if chance == chances[label]]
        if len(tied) > 1:
            proved = all(proved_equal(chances[name], chances[label]) for name in tied)
            text += f" {listed(tied)} tie{'' if proved else f' ({UNPROVED})'}; the earlier wins."
        yield Verdict(text)

        shared = tuple(takewhile(lambda step: step[0] not in forks, arrivals[0].path))
        yield self.way_table(Place(forks[0], shared), "several branches")
        divided = sorted({node.split.attribute for node in forks if node.split})
        if missing := listed(self.names[a] for a in divided if values[a] is None):
            yield f"A missing value is shared out among the branches: {missing}."
        if spanning := listed(self.names[a] for a in divided if values[a] is not None):
            yield f"An interval goes down each branch that it spans: {spanning}."
        yield self._arrivals(prediction, len(shared))

    def _rows(self, arrival: Arrival) -> str:
        whose = "none; its parent's are " * (arrival.source is not arrival.leaf)
        return whose + counts_text(arrival.source.counts, self.classes)

    def _arrivals(self, prediction: Prediction, shared: int) -> Grid:
        """The weight at each leaf, or at the heaviest of many, and what it adds to the winner."""
        label, chances, arrivals = prediction
        heaviest = sorted(arrivals, key=lambda each: -float(each.weight))
        shown, rest = {each.leaf for each in heaviest[:MOST_ARRIVALS]}, heaviest[MOST_ARRIVALS:]

        def figures(part: Sequence[Arrival]) -> list[str]:
            weights, leaves = [a.weight for a in part], [a.source.counts for a in part]
            adds = self.steps.probabilities(weights, leaves)[self.classes.index(label)]
            return [brief(sum(map(float, weights)) if part[1:] else weights[0]), brief(adds)]

        rows = []
        for each in (each for each in arrivals if each.leaf in shown):
            way = ", ".join(conditions(self.model.schema, each.path[shared:]))
            rows.append([self.link(each.leaf), way, self._rows(each), *figures([each])])
        if rest:
            rows.append(["", f"{len(rest):,} lighter", "", *figures(rest)])
        rows.append(["total", "", "", "1", brief(chances[label])])
        header = ["leaf", "way from there", "training rows", "weight", f"to P({label})"]
        columns = len(header) - (not self.formulas.are_ours("probabilities"))
        return Grid(header[:columns], [row[:columns] for row in rows])
