"""C4.5."""

from collections import namedtuple
from math import log2, sqrt
from statistics import NormalDist

from .common import (
    SCORE,
    Split,
    Table,
    at_most,
    below,
    best,
    best_score,
    branch_of,
    divide,
    entropy,
    flow,
    gain,
    is_pure,
    known,
    majority,
    mass,
    midpoint,
    most_probable,
    neighbouring_values,
    number,
    share_out,
)

Score = namedtuple("Score", "split gain ratio")


def estimate(n, e, confidence):
    if n == 0:
        return 0.0
    if e < 1:
        return (1 - e) * n * (1 - confidence ** (1 / n)) + e * estimate(n, 1, confidence)
    if e + 0.5 >= n:
        return float(max(n, e))
    z = NormalDist().inv_cdf(1 - confidence)
    f = (e + 0.5) / n
    spread = z * sqrt(f / n - f * f / n + z * z / (4 * n * n))
    return n * (f + z * z / (2 * n) + spread) / (1 + z * z / n)


def errors(counts):
    return sum(counts) - max(counts)


def leaves(node):
    return [leaf for c in node["children"] for leaf in leaves(c)] if "children" in node else [node]


def route(table, column, cuts, value):
    return [(float(v == branch_of(value, cuts)), value) for v in range(table.arity(column))]


class C45(Table):
    def __init__(self, request):
        super().__init__(request)
        self.min_rows = number(self.params.get("min_rows", 2))
        self.min_gap = number(self.params.get("min_gap", 0))
        self.confidence = number(self.params.get("confidence", "1/4"))

    def gain(self, rows, split):
        return sum(map(mass, split.parts)) / mass(rows) * gain(self.branches(split))

    def score(self, rows, split, split_gain):
        sizes = [mass(part) for part in split.parts]
        missing = mass([row for row in rows if row.values[split.column] is None])
        return Score(split, split_gain, split_gain / entropy([*sizes, missing]))

    def nominal_score(self, rows, column):
        split = Split(column, None, divide(self, rows, column, None))
        if sum(at_most(self.min_rows, mass(part)) for part in split.parts) < 2:
            return None
        return self.score(rows, split, self.gain(rows, split))

    def numeric_score(self, rows, column):
        present = known(rows, column)
        m = mass(present) / (10 * len(self.classes))
        m = self.min_rows if m <= self.min_rows else min(m, 25)
        if below(len(present), 2 * m):
            return None
        gaps = [(a, b) for a, b in neighbouring_values(rows, column) if below(self.min_gap, b - a)]
        midpoints = [[midpoint(a, b)] for a, b in gaps]
        splits = [Split(column, cuts, divide(self, rows, column, cuts)) for cuts in midpoints]
        possible = [s for s in splits if all(at_most(m, mass(part)) for part in s.parts)]
        if not possible:
            return None
        split = best_score(possible, lambda s: self.gain(rows, s))
        net = self.gain(rows, split) - log2(len(possible)) / mass(rows)
        if at_most(net, 0, SCORE):
            return None
        seen = [row.values[column] for row in known(self.rows, column)]
        threshold = max(value for value in seen if value <= split.cuts[0])
        return self.score(rows, split._replace(cuts=[threshold]), net)

    def scores(self, rows):
        scores = [
            (self.nominal_score if self.nominal(column) else self.numeric_score)(rows, column)
            for column in self.columns
        ]
        return [score for score in scores if score]

    def choose(self, scores):
        many = [c for c in self.columns if self.nominal(c) and 10 * self.arity(c) >= 3 * self.size]
        averaged = [s.gain for s in scores if s.split.column not in many or many == self.columns]
        if not averaged:
            return None
        average = sum(averaged) / len(averaged)
        contest = [
            s for s in scores if at_most(average - 1e-3, s.gain, SCORE) and below(0, s.ratio, SCORE)
        ]
        return best_score(contest, lambda s: s.ratio) if contest else None

    def grow(self, rows, parent):
        counts = self.counts(rows)
        if not rows:
            return self.leaf(counts, majority(parent), "empty")
        if is_pure(counts):
            return self.leaf(counts, majority(counts), "pure")
        if below(mass(rows), 2 * self.min_rows):
            return self.leaf(counts, majority(counts), "few-cases")
        winner = self.choose(self.scores(rows))
        if not winner:
            return self.leaf(counts, majority(counts), "no-candidates")
        parts = share_out(winner.split.parts, rows, winner.split.column)
        return self.node(counts, winner.split, [self.grow(part, counts) for part in parts])

    def collapse(self, node):
        if "children" not in node:
            return node
        counts = node["counts"]
        if at_most(errors(counts), sum(errors(leaf["counts"]) for leaf in leaves(node)) + 1e-3):
            return self.leaf(counts, majority(counts), "collapsed")
        return {**node, "children": [self.collapse(child) for child in node["children"]]}

    def parts(self, node, rows):
        column = self.column(node)
        parts = share_out(divide(self, rows, column, node.get("cuts")), rows, column)
        return zip(node["children"], parts, strict=True)

    def refill(self, node, rows, parent):
        """The subtree when it is given these rows."""
        counts = self.counts(rows)
        if "children" in node:
            children = [self.refill(child, part, counts) for child, part in self.parts(node, rows)]
            return {**node, "counts": counts, "children": children}
        reason = "empty" if not rows else "pure" if is_pure(counts) else "pruned"
        return self.leaf(counts, majority(counts if rows else parent), reason)

    def estimated(self, node):
        counts = [leaf["counts"] for leaf in leaves(node)]
        return sum(estimate(sum(c), errors(c), self.confidence) for c in counts)

    def prune(self, node, rows):
        if "children" not in node:
            return node
        children = [self.prune(child, part) for child, part in self.parts(node, rows)]
        node = {**node, "children": children}
        heaviest = best(reversed(children), lambda child: sum(child["counts"]))
        raised = self.refill(heaviest, rows, None)
        leaf = self.leaf(node["counts"], majority(node["counts"]), "pruned")
        as_leaf, as_tree, as_branch = map(self.estimated, (leaf, node, raised))
        if as_leaf <= as_tree + 0.1 and as_leaf <= as_branch + 0.1:
            return leaf
        return self.prune(raised, rows) if as_branch <= as_tree + 0.1 else node

    def fit(self):
        tree = self.collapse(self.grow(self.rows, None))
        return {"tree": self.prune(tree, self.rows) if self.params.get("prune", True) else tree}

    def predict(self, tree, query):
        return most_probable(self, flow(self, tree, query, route))
