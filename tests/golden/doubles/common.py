"""What the four methods share: the tolerance, the table, information and splits."""

from collections import namedtuple
from fractions import Fraction
from itertools import pairwise
from math import log2

TOLERANCE = 1e-9
SCORE = 1
"""The floor for a score made of entropies, in which a subtraction can leave a crumb for a 0."""

Row = namedtuple("Row", "number values label weight")
Split = namedtuple("Split", "column cuts parts")


def same(a, b, floor=0):
    """For what was computed. Data is compared as it is."""
    return a == b or abs(a - b) <= TOLERANCE * max(floor, min(abs(a), abs(b)))


def at_most(a, b, floor=0):
    return same(a, b, floor) or a < b


def below(a, b, floor=0):
    return not at_most(b, a, floor)


def tied(items, key, floor=0):
    """The items that are largest by the key."""
    scored = [(item, key(item)) for item in items]
    top = max(score for _, score in scored)
    return [item for item, score in scored if same(score, top, floor)]


def best(items, *keys):
    """The first of the items that are largest by each key in turn."""
    for key in keys:
        items = tied(items, key)
    return items[0]


def best_score(items, key):
    return tied(items, key, SCORE)[0]


def midpoint(a, b):
    """Raised past its own rounding error, so that a value on it goes left; but never up to b."""
    cut = (a + b) / 2 + 1e-15 * max(abs(a), abs(b))
    return cut if cut < b else a


def number(text):
    return None if text is None else float(Fraction(text))


def cell(attribute, value):
    """A nominal value's position, a number, or an uncertain value as it was written."""
    if attribute["kind"] == "nominal":
        declared = attribute["values"]
        return declared.index(value) if value in declared else None
    return value if isinstance(value, list) else number(value)


class Table:
    def __init__(self, request):
        self.attributes = request["attributes"]
        self.names = [attribute["name"] for attribute in self.attributes]
        self.columns = list(range(len(self.names)))
        self.classes = request["classes"]
        self.params = request.get("params", {})
        self.rows = [
            Row(n, self.read(row[:-1]), self.classes.index(row[-1]), 1.0)
            for n, row in enumerate(request.get("rows", []))
            if row[-1] is not None
        ]
        self.size = len(self.rows)
        self.totals = self.counts(self.rows)
        self.queries = [self.read(query) for query in request.get("queries", [])]

    def read(self, values):
        return list(map(cell, self.attributes, values))

    def nominal(self, column):
        return self.attributes[column]["kind"] == "nominal"

    def arity(self, column):
        return len(self.attributes[column]["values"]) if self.nominal(column) else 2

    def counts(self, rows):
        counts = [0.0] * len(self.classes)
        for row in rows:
            counts[row.label] += row.weight
        return counts

    def branches(self, split):
        return [self.counts(part) for part in split.parts]

    def leaf(self, counts, label, stop):
        return {"counts": counts, "label": self.classes[label], "stop": stop}

    def test(self, split):
        cuts = {} if split.cuts is None else {"cuts": split.cuts}
        return {"attribute": self.names[split.column], **cuts}

    def node(self, counts, split, children):
        return {"counts": counts, **self.test(split), "children": children}

    def column(self, node):
        return self.names.index(node["attribute"])


def majority(counts):
    return best(range(len(counts)), lambda label: counts[label])


def is_pure(counts):
    return sum(count > 0 for count in counts) == 1


def entropy(counts):
    total = sum(counts)
    return -sum(count / total * log2(count / total) for count in counts if count > 0)


def pooled(branches):
    return [sum(counts) for counts in zip(*branches, strict=True)]


def conditional_entropy(branches):
    return sum(sum(branch) * entropy(branch) for branch in branches) / sum(map(sum, branches))


def gain(branches):
    return entropy(pooled(branches)) - conditional_entropy(branches)


def split_information(branches):
    return entropy([sum(branch) for branch in branches])


def gain_ratio(branches):
    information = split_information(branches)
    return gain(branches) / information if information else 0.0


def known(rows, column):
    return [row for row in rows if row.values[column] is not None]


def branch_of(value, cuts):
    """Where a known value goes; a nominal attribute has no cuts."""
    return value if cuts is None else int(cuts[0] < value)


def divide(table, rows, column, cuts):
    """The rows whose value is known, by branch."""
    parts = [[] for _ in range(table.arity(column))]
    for row in known(rows, column):
        parts[branch_of(row.values[column], cuts)].append(row)
    return parts


def neighbouring_values(rows, column):
    return list(pairwise(sorted({row.values[column] for row in known(rows, column)})))


def plain_split(table, rows, column):
    """The attribute's split with its blank branch, or None if it is no candidate."""
    blank = [row for row in rows if row.values[column] is None]

    def impurity(cut):
        sides = divide(table, rows, column, [cut])
        return conditional_entropy([table.counts(side) for side in sides])

    cuts = None
    if not table.nominal(column):
        midpoints = [midpoint(a, b) for a, b in neighbouring_values(rows, column)]
        if not midpoints:
            return None
        cuts = [best_score(midpoints, lambda cut: -impurity(cut))]
    parts = [*divide(table, rows, column, cuts), blank]
    return Split(column, cuts, parts) if sum(map(bool, parts)) >= 2 else None


def plain_splits(table, rows, columns):
    return [split for column in columns if (split := plain_split(table, rows, column))]


def plain_branch(node, value):
    return -1 if value is None else branch_of(value, node.get("cuts"))


def mass(rows):
    return sum(row.weight for row in rows)


def shares(weights):
    return [weight / sum(weights) for weight in weights]


def share_out(parts, rows, column):
    """The branches' rows, with their shares of the rows whose value is missing."""
    missing = [row for row in rows if row.values[column] is None]
    return [
        part + [row._replace(weight=row.weight * share) for row in missing if share]
        for part, share in zip(parts, shares([mass(part) for part in parts]), strict=True)
    ]


def flow(table, node, values, route, parent=None):
    """A query's class probabilities; `route` gives (probability, value) for each branch."""
    if "children" not in node:
        return shares(node["counts"] if any(node["counts"]) else parent["counts"])
    column, children = table.column(node), node["children"]
    if values[column] is None:
        ways = [(share, None) for share in shares([sum(child["counts"]) for child in children])]
    else:
        ways = route(table, column, node.get("cuts"), values[column])
    arrivals = []
    for child, (weight, value) in zip(children, ways, strict=True):
        if weight:
            onward = [*values[:column], value, *values[column + 1 :]]
            arrivals.append([weight * p for p in flow(table, child, onward, route, node)])
    return pooled(arrivals)


def most_probable(table, probabilities):
    return {"label": table.classes[majority(probabilities)], "probabilities": probabilities}
