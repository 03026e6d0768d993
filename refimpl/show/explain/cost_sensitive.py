"""The derivation of a cost-sensitive tree."""

from collections.abc import Iterator, Sequence
from typing import Any

from refimpl.core.information import totals
from refimpl.core.numerals import show_value
from refimpl.core.schema import Value
from refimpl.core.tree import Node, tested_on
from refimpl.cost_sensitive import Model, Prediction
from refimpl.cost_sensitive.contest import PAID, Score, test_costs
from refimpl.cost_sensitive.labels import label_contest, takes_cheapest
from refimpl.exact import ratio
from refimpl.show.explain.decisions import checks_table
from refimpl.show.explain.document import Block, Grid, Heading, Rule, Verdict
from refimpl.show.explain.figures import Figure, decimal, exact, listed
from refimpl.show.explain.formulas import STANDINGS
from refimpl.show.explain.teacher import Teacher
from refimpl.show.methods.cost_sensitive import Shown
from refimpl.show.places import Place
from refimpl.show.words import counts_text, is_blank

OBJECTIVES = {"standardized": ("objective", "f"), "eg2": ("eg2", "EG2"), "gain": ("gain", "gain")}
"""Each objective's step, and its name."""
_SCORING = (
    "average_gain",
    "standardized_test_cost",
    "expected_split_cost",
    "largest_split_cost",
    "cost_ratio",
)
_COLUMNS = {
    "average_gain": "g",
    "standardized_test_cost": "T",
    "cost_ratio": "M",
    "expected_split_cost": "Emc(S)",
    "number_of_values": "k",
}
_KEY = {
    "g": "average gain",
    "T": "standardized test cost",
    "M": "cost ratio",
    "Emc(S)": "expected cost of mistakes",
    "k": "number of values",
}


class Explained(Teacher):
    standings = dict.fromkeys(["eg2", "leaf_cost"], "extension")
    method: Shown

    def __init__(self, model: Model, whole: bool = False) -> None:
        super().__init__(model, whole)
        self.objective, f = OBJECTIVES[model.settings.objective]
        self.scoring = (*_SCORING, self.objective, "choose_attribute")
        self.columns = {self.objective: f, **_COLUMNS}
        self.measures = {"objective": f, "cost_ratio": "M", "test_cost": "T", "rows": "count"}
        self.key = {f: "the objective", **_KEY}

    def summary(self) -> Iterator[Block]:
        """The tests that the tree orders, the one that costs most per training row first."""
        orders: dict[int, list[Place]] = {}
        for place in self.places.kept:
            if place.node.split:
                orders.setdefault(place.node.split.attribute, []).append(place)
        rows, n = [], self.model.tree.weight
        for attribute, at in orders.items():
            part = ratio(sum(node.weight for node, way in at if attribute not in tested_on(way)), n)
            cost = ratio(sum(each.node.weight * self.method.price(each) for each in at), n)
            busiest = self.link(max(at, key=lambda each: each.node.weight).node)
            price, tested = self.model.costs.tests[attribute].cost, f"{decimal(100 * part, 3)}%"
            row = [self.names[attribute], show_value(price), tested, decimal(cost), busiest]
            rows.append((cost, row))
        mean = decimal(sum(cost for cost, _ in rows))
        text = f"It orders {len(orders)} of the {len(self.names):,} tests, "
        text += f"which cost a training row {mean} on average."
        if never := listed(name for a, name in enumerate(self.names) if a not in orders):
            text += f" It never orders {never}."
        yield Heading("The tests that the tree orders")
        yield text
        header = ["test", "price", "rows tested", "cost per row", "most at node"]
        yield Grid(header, [row for _, row in sorted(rows, key=lambda pair: -pair[0])])

    def introduction(self) -> Iterator[Block]:
        yield from (STANDINGS, Heading("Step 1: the costs"))
        yield Rule("A test has a price tc, a wait w and a resource factor α.", "claim")
        yield from self.rules("waiting_time", "total_test_cost")
        tests, rows = self.model.costs.tests, []
        standardized = self.steps.bind(test_costs)(tests)
        for name, test in zip(self.names, tests, strict=True):
            given = test.cost, self.steps.waiting_time(test.wait, test.blocking), test.resources
            figures = self.steps.total_test_cost(*given), standardized[test]
            rows.append([name, *map(show_value, given), *map(exact, figures)])
        yield Grid(["test", "tc", "w", "α", "total", "T"], rows)
        yield "A mistake has a price C[predicted][actual] too. One that was not given costs 1."
        rows = [[p, actual, show_value(c)] for actual, p, c in self.settings.misclassification]
        yield Grid(["predicted", "actual", "C"], rows)
        yield from (Heading("Step 6: the scores"), *self.rules(*self.scoring))
        yield f"The correction β is {exact(self.settings.correction)}."
        yield Heading("Steps 7 to 9: pruning, branches and leaves")
        yield from self.rules(*self.method.stopping, "best_cuts", "midpoint", "blank_branch")
        yield self.formulas.rule("cheapest" if self.settings.labels == "cheapest" else "leaf_label")

    def working(self, score: Score, node: Node) -> dict[str, Figure]:
        steps, branches = self.steps, self.branches(score)
        figures = {"prior_entropy": steps.prior_entropy(node.counts, self.model.tree.counts)}
        if "gain" in self.formulas.used_by(*self.scoring):  # whose H is never the prior entropy
            figures["entropy"] = steps.entropy(totals(branches))
        return figures | {
            "conditional_entropy": steps.conditional_entropy(branches),
            "gain": steps.gain(branches),
            "number_of_values": steps.number_of_values(score.candidate.branches),
            "average_gain": score.average_gain,
            "standardized_test_cost": score.test_cost,
            "expected_split_cost": score.split_cost,
            "largest_split_cost": score.largest_split_cost,
            "cost_ratio": score.cost_ratio,
            self.objective: score.objective,
        }

    def winner_text(self, node: Node) -> str:
        text = super().winner_text(node)
        best: Any = node.why.choice and node.why.choice.winner
        rival = max(node.why.scores, key=lambda score: float(score.average_gain))
        if best and rival.average_gain > best.average_gain:
            dearer = {
                "T": rival.test_cost > best.test_cost,
                "M": rival.cost_ratio > best.cost_ratio,
            }
            if costs := listed(filter(dearer.get, dearer)):
                text += f" {self.name(rival)} has a larger g, but also a larger {costs}."
        return text

    def details(self, best: Score, node: Node) -> Iterator[Block]:
        if paid := listed(self.name(score) for score in node.why.scores if score.test is PAID):
            yield Rule(f"Tested above, and so paid for: {paid}.", "extension")
        yield from super().details(best, node)

    def pruning(self, node: Node) -> list[Block]:
        key = (
            "The figure is its cost as a leaf. As a split it costs what its branches do, and the "
            f"test for each row unless that was paid for above. {self.formulas.line('leaf_cost')}"
        )
        return [*checks_table(node.why.pruning, key)]

    def leaf(self, place: Place) -> Iterator[Block]:
        node, path = place
        blank = any(up.split and is_blank(self.model.schema, up.split, b) for up, b in path[-1:])
        by_rule = self.formulas.are_ours("leaf_label") and takes_cheapest(node.stop or "", blank)
        if not (by_rule or self.settings.labels == "cheapest" or node.stop == "total-cost"):
            yield from super().leaf(place)
            return
        if place.source is node:
            yield "It takes the cheapest class."
        else:
            yield f"As an empty {'blank ' * blank}branch, it takes its parent's cheapest class."
        if not self.formulas.are_ours("cheapest"):
            yield self.formulas.rule("cheapest")
            return
        choice = self.steps.bind(label_contest)(place.source.counts, self.model.costs.matrix)
        shown = [each for each in choice.candidates if each.rows or each is choice.winner]
        rows = [[self.classes[a], exact(cost), exact(n)] for a, cost, n in shown]
        name, key = self.classes, self.formulas.line("expected_costs")
        yield self.contest(choice, lambda a: name[a.label], "cheapest", "the earlier one")
        yield Grid(["label", "expected cost", "rows"], rows, shown.index(choice.winner), key)

    def query(self, values: Sequence[Value], prediction: Prediction) -> Iterator[Block]:
        label, cost, path, leaf = prediction
        reached = f"leaf {self.link(leaf)} ({counts_text(leaf.counts, self.classes)})"
        yield Verdict(f"It reaches {reached}, of class {label}. Its tests cost {exact(cost)}.")
        header, rows, *_ = self.way_table(Place(leaf, path), f"⇒ {label}")
        paid = [show_value(self.method.paid(Place(leaf, path[: i + 1]))) for i in range(len(rows))]
        yield Grid([*header, "cost so far"], [[*r, c] for r, c in zip(rows, paid, strict=True)])
        yield self.formulas.rule("path_cost")
