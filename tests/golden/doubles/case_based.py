"""The case-based classifier."""

from math import ceil

from .c45 import C45
from .common import (
    SCORE,
    Table,
    below,
    best,
    best_score,
    gain_ratio,
    is_pure,
    known,
    majority,
    plain_branch,
    plain_split,
    plain_splits,
    same,
    shares,
)


def vote(params, neighbours):
    """The winning class of (class, d ** p) pairs, nearest first."""
    if params.get("vote", "majority") == "majority":
        ballots = [(label, 1) for label, _ in neighbours]
    elif any(power == 0 for _, power in neighbours):
        ballots = [(label, 1) for label, power in neighbours if power == 0]
    else:
        ballots = [(label, 1 / power) for label, power in neighbours]
    labels = dict.fromkeys(label for label, _ in neighbours)
    return best(labels, lambda c: sum(weight for label, weight in ballots if label == c))


class CaseBased(Table):
    def __init__(self, request):
        super().__init__(request)
        self.request = request
        self.min_cases = self.params.get("min_cases", min(100, ceil(self.size / 4)))
        self.selected = self.columns

    def ratio(self, rows, column):
        split = plain_split(self, rows, column)
        return gain_ratio(self.branches(split)) if split else 0.0

    def ranking(self):
        ratios = {column: self.ratio(self.rows, column) for column in reversed(self.columns)}
        ranked = {}
        while ratios:
            column = best_score(ratios, lambda c: -ratios[c])
            ranked[column] = ratios.pop(column)
        return ranked

    def accuracy(self, features):
        c45 = C45({**self.request, "params": {}})
        c45.columns = sorted(features)
        tree = c45.fit()["tree"]
        labels = [(c45.predict(tree, row.values)["label"], row.label) for row in self.rows]
        return sum(label == self.classes[actual] for label, actual in labels) / self.size

    def select(self):
        """The selected features, and each round's (features, accuracy, whether it was kept)."""
        features = [column for column, ratio in self.ranking().items() if below(0, ratio, SCORE)]
        if not features:
            return self.columns, []
        last = self.accuracy(features)
        rounds = [(features, last, True)]
        while len(features) > 1:
            fewer = features[1:]
            accuracy = self.accuracy(fewer)
            kept = accuracy >= last
            rounds.append((fewer, accuracy, kept))
            if not kept:
                break
            features, last = fewer, accuracy
        return sorted(features), rounds

    def choose(self, splits):
        return best_score(splits, lambda split: gain_ratio(self.branches(split)))

    def grow(self, rows, unused):
        counts = self.counts(rows)
        if is_pure(counts):
            return self.leaf(counts, majority(counts), "pure")
        if len(rows) < self.min_cases:
            return self.leaf(counts, majority(counts), "few-cases")
        splits = plain_splits(self, rows, unused)
        if not splits:
            return self.leaf(counts, majority(counts), "no-candidates")
        split = self.choose(splits)
        rest = [column for column in unused if column != split.column]
        children = [self.grow(part, rest) if part else None for part in split.parts]
        return self.node(counts, split, children)

    def fit(self):
        if self.params.get("select_features", True):
            self.selected, _ = self.select()
        tree = self.grow(self.rows, self.selected)
        return {"selected": [self.names[column] for column in self.selected], "tree": tree}

    def retrieve(self, node, query):
        """The query's cluster, and the features tested above it."""
        rows, above = self.rows, []
        while "children" in node:
            column = self.column(node)
            branch = plain_branch(node, query[column])
            if node["children"][branch] is None:
                break
            rows = [row for row in rows if plain_branch(node, row.values[column]) == branch]
            above.append(column)
            node = node["children"][branch]
        return rows, above

    def weights(self, cluster, features):
        ratios = {column: self.ratio(cluster, column) for column in features}
        useful = {column: ratio for column, ratio in ratios.items() if not same(ratio, 0, SCORE)}
        useful = useful or dict.fromkeys(features, 1)
        return dict(zip(useful, shares(useful.values()), strict=True))

    def difference(self, column, x, y):
        if x is None or y is None:
            return 1.0
        if self.nominal(column):
            return float(x != y)
        values = [row.values[column] for row in known(self.rows, column)]
        extent = max(values) - min(values)
        return abs(x - y) / extent if extent else 0.0

    def power(self, weights, query, row):
        p = self.params.get("p", 2)
        deltas = {c: self.difference(c, query[c], row.values[c]) for c in weights}
        return float(sum(weights[c] * deltas[c] ** p for c in weights))

    def predict(self, tree, query):
        cluster, above = self.retrieve(tree, query)
        features = [c for c in self.selected if not (c in above and self.nominal(c))]
        weights = self.weights(cluster, features)
        waiting = [(row, self.power(weights, query, row)) for row in cluster]
        nearest = []
        while waiting and len(nearest) < self.params.get("k", 3):
            nearest.append(best(waiting, lambda pair: -pair[1]))
            waiting.remove(nearest[-1])
        label = vote(self.params, [(row.label, power) for row, power in nearest])
        return {
            "label": self.classes[label],
            "neighbours": [row.number for row, _ in nearest],
            "weights": {self.names[column]: weight for column, weight in weights.items()},
        }
