"""The cost-sensitive tree."""

from collections import namedtuple

from .common import (
    SCORE,
    Table,
    at_most,
    best,
    conditional_entropy,
    entropy,
    gain,
    is_pure,
    majority,
    number,
    plain_branch,
    plain_splits,
    pooled,
    tied,
)

Score = namedtuple("Score", "split g T M f")


def part_of(value, largest):
    return value / largest if largest else 0.0


def stop_reason(params, counts, total, classes, cost_ratio, test_cost):
    given = params.get("min_support", "auto")
    support = 1 / (25 * classes) if given == "auto" else number(given)
    max_ratio = number(params.get("max_cost_ratio"))
    max_cost = number(params.get("max_test_cost"))
    checks = {}
    if support is not None:
        checks["support"] = at_most(max(counts) / total, support)
    if max_ratio is not None:
        checks["cost-ratio"] = at_most(max_ratio, cost_ratio)
    if max_cost is not None:
        checks["test-cost"] = at_most(max_cost, test_cost)
    if params.get("prune_when", "any") == "all":
        return "all-conditions" if checks and all(checks.values()) else None
    return next((reason for reason in checks if checks[reason]), None)


class CostSensitive(Table):
    def __init__(self, request):
        super().__init__(request)
        tests = [self.params.get("tests", {}).get(name, {}) for name in self.names]
        self.cost = [number(test.get("cost", 1)) for test in tests]
        self.wait = [1e6 if test.get("blocking") else number(test.get("wait", 0)) for test in tests]
        self.resources = [number(test.get("resources", 1)) for test in tests]
        self.matrix = [[float(a != j) for j in self.classes] for a in self.classes]
        for entry in self.params.get("misclassification", []):
            a, j = (self.classes.index(entry["predicted"]), self.classes.index(entry["actual"]))
            self.matrix[a][j] = number(entry["cost"])
        at_root = plain_splits(self, self.rows, self.columns)
        self.largest_split_cost = max(map(self.split_cost, at_root), default=0)

    def mistakes(self, counts, label):
        return sum(count * cost for count, cost in zip(counts, self.matrix[label], strict=True))

    def cheapest(self, counts):
        labels = range(len(counts))
        return best(labels, lambda a: -self.mistakes(counts, a), lambda a: counts[a])

    def split_cost(self, split):
        branches = self.branches(split)
        least = [min(self.mistakes(b, a) for a in range(len(b))) for b in branches]
        return sum(least) / sum(pooled(branches))

    def scores(self, rows, paid):
        splits = plain_splits(self, rows, self.columns)
        return [self.score(split, paid, splits) for split in splits]

    def score(self, split, paid, rivals):
        column, branches = split.column, self.branches(split)
        beta = number(self.params.get("correction", 1))
        k = self.arity(column)
        g = max(0, entropy(pooled(branches)) - beta * conditional_entropy(branches)) / k
        tc, w = (0, 0) if column in paid else (self.cost[column], self.wait[column])
        t = part_of(tc, max(self.cost)) + part_of(w, max(self.wait)) / self.resources[column]
        m = part_of(self.split_cost(split), self.largest_split_cost)
        objectives = {
            "standardized": (2**g - 1) / ((1 + t) * (1 + m)),
            "eg2": (2 ** gain(branches) - 1) / (tc + 1),
            "gain": gain(branches),
        }
        return Score(split, g, t, m, objectives[self.params.get("objective", "standardized")])

    def choose(self, scores):
        return best(tied(scores, lambda s: s.f, SCORE), lambda s: -s.M, lambda s: -s.T)

    def grow(self, rows, parent, paid, blank=False):
        counts = self.counts(rows)
        usual = self.cheapest if self.params.get("labels", "claimed") == "cheapest" else majority
        if not rows:
            return self.leaf(counts, self.cheapest(parent) if blank else usual(parent), "empty")
        if is_pure(counts):
            return self.leaf(counts, majority(counts), "pure")
        scores = self.scores(rows, paid)
        if not scores:
            return self.leaf(counts, usual(counts), "no-candidates")
        chosen = self.choose(scores)
        classes = sum(map(bool, self.totals))
        if stop := stop_reason(self.params, counts, self.size, classes, chosen.M, chosen.T):
            return self.leaf(counts, self.cheapest(counts), stop)
        split = chosen.split
        children = [
            self.grow(part, counts, paid | {split.column}, part is split.parts[-1])
            for part in split.parts
        ]
        return self.node(counts, split, children)

    def leaf_cost(self, counts, label):
        return self.mistakes(counts, label) + max(self.matrix[label]) if any(counts) else 0

    def post_prune(self, node, paid):
        """The pruned subtree and its total cost."""
        counts = node["counts"]
        if "children" not in node:
            return node, self.leaf_cost(counts, self.classes.index(node["label"]))
        column = self.column(node)
        pruned = [self.post_prune(child, paid | {column}) for child in node["children"]]
        testing = 0 if column in paid else sum(counts) * self.cost[column]
        as_split = testing + sum(cost for _, cost in pruned)
        label = self.cheapest(counts)
        as_leaf = self.leaf_cost(counts, label)
        if at_most(as_leaf, as_split):
            return self.leaf(counts, label, "total-cost"), as_leaf
        return {**node, "children": [child for child, _ in pruned]}, as_split

    def fit(self):
        tree = self.grow(self.rows, None, set())
        if self.params.get("post_prune", False):
            tree, _ = self.post_prune(tree, set())
        return {"tree": tree}

    def predict(self, node, query):
        tested = []
        while "children" in node:
            column = self.column(node)
            tested.append(column)
            node = node["children"][plain_branch(node, query[column])]
        return {"label": node["label"], "test_cost": float(sum(self.cost[c] for c in set(tested)))}
