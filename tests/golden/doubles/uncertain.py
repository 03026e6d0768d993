"""The tree for uncertain attributes. A value is a list of (lo, hi, probability) pieces."""

from itertools import pairwise
from math import inf

from .common import (
    Split,
    Table,
    at_most,
    below,
    best,
    best_score,
    conditional_entropy,
    flow,
    gain_ratio,
    is_pure,
    known,
    majority,
    mass,
    midpoint,
    most_probable,
    number,
    pooled,
    share_out,
)


def pieces(value):
    if not isinstance(value, list):
        return [(value, value, 1.0)]
    if not isinstance(value[0], list):
        return [(number(value[0]), number(value[1]), 1.0)]
    return [(number(lo), number(hi), number(p)) for lo, hi, p in value if number(p) > 0]


def clip(value, low, high):
    """The parts of a value's pieces that lie in (low, high]."""
    inside = []
    for lo, hi, p in value:
        start, end = max(lo, low), min(hi, high)
        if lo == hi and low < lo <= high:
            inside.append((lo, hi, p))
        elif start < end:
            inside.append((start, end, p * (end - start) / (hi - lo)))
    return inside


def route(table, column, cuts, value):
    """For each branch, the probability that the value lies there and the value given that."""
    if cuts is None:
        return [(float(value == v), value) for v in range(table.arity(column))]
    ways = []
    for low, high in pairwise([-inf, *cuts, inf]):
        inside = clip(value, low, high)
        chance = sum(p for _, _, p in inside)
        ways.append((chance, [(lo, hi, p / chance) for lo, hi, p in inside]))
    return ways


def parts_of(masses, totals):
    return [mass / total if total else 0.0 for mass, total in zip(masses, totals, strict=True)]


def leader(masses, totals):
    parts = parts_of(masses, totals)
    return best(range(len(parts)), lambda label: parts[label])


def merging(masses, totals, merge):
    """Which boundaries are left, of those between the segments. Boundary i is before segment i."""

    def between(start, stop):
        return pooled(masses[start:stop])

    def light(start, stop):
        return below(max(parts_of(between(start, stop), totals)), merge)

    def where_leaders_change(edges):
        leaders = [leader(between(*group), totals) for group in pairwise([0, *edges, end])]
        return [edge for i, edge in enumerate(edges) if leaders[i] != leaders[i + 1]]

    end = len(masses)
    kept = [0]
    for edge in where_leaders_change(range(1, end)):
        if not light(kept[-1], edge):
            kept.append(edge)
    if light(kept[-1], end):
        kept.pop()
    return where_leaders_change(kept[1:])


def stop_reason(params, counts, totals):
    support = number(params.get("min_support", "1/10"))
    purity = number(params.get("purity", "99/100"))
    checks = {
        "support": support is not None and at_most(max(parts_of(counts, totals)), support),
        "purity": purity is not None and at_most(purity, max(counts) / sum(counts)),
    }
    return next((reason for reason in checks if checks[reason]), None)


class Uncertain(Table):
    def __init__(self, request):
        super().__init__(request)
        self.binary = self.params.get("split", "segments") == "binary"
        self.fixed = {}

    def read(self, values):
        cells = enumerate(super().read(values))
        return [v if v is None or self.nominal(column) else pieces(v) for column, v in cells]

    def segment_cuts(self, rows, column):
        value = [piece for row in known(rows, column) for piece in row.values[column]]
        ends = sorted({end for lo, hi, _ in value for end in (lo, hi)})
        segments = [clip(value, low, high) for low, high in pairwise([-inf, *ends])]
        reach = [(min(p[0] for p in s), max(p[1] for p in s)) for s in segments if s]
        return [midpoint(left[1], right[0]) for left, right in pairwise(reach)]

    def merged_cuts(self, rows, column):
        cuts, merge = self.segment_cuts(rows, column), number(self.params.get("merge", "1/4"))
        if merge is None or not cuts:
            return cuts
        masses = self.branches(self.divide(rows, column, cuts))
        return [cuts[edge - 1] for edge in merging(masses, self.totals, merge)]

    def fixed_cuts(self, column):
        if column not in self.fixed:
            self.fixed[column] = self.merged_cuts(self.rows, column)
        return self.fixed[column]

    def divide(self, rows, column, cuts):
        """The rows whose value is known, by branch."""
        parts = [[] for _ in range(self.arity(column) if cuts is None else len(cuts) + 1)]
        for row in known(rows, column):
            ways = route(self, column, cuts, row.values[column])
            for part, (chance, value) in zip(parts, ways, strict=True):
                if chance:
                    values = [*row.values[:column], value, *row.values[column + 1 :]]
                    part.append(row._replace(values=values, weight=row.weight * chance))
        return Split(column, cuts, parts)

    def binary_split(self, rows, column):
        least = number(self.params.get("min_mass", 2))
        splits = [self.divide(rows, column, [cut]) for cut in self.segment_cuts(rows, column)]
        splits = [s for s in splits if all(at_most(least, mass(part)) for part in s.parts)]
        return (
            best_score(splits, lambda s: -conditional_entropy(self.branches(s))) if splits else None
        )

    def candidate(self, rows, column):
        if self.nominal(column):
            split = self.divide(rows, column, None)
        elif self.binary:
            split = self.binary_split(rows, column)
        else:
            split = self.divide(rows, column, self.fixed_cuts(column))
        if split and sum(map(bool, split.parts)) >= 2:
            return split._replace(parts=share_out(split.parts, rows, column))
        return None

    def candidates(self, rows):
        return [split for column in self.columns if (split := self.candidate(rows, column))]

    def score(self, split):
        return gain_ratio(self.branches(split))

    def grow(self, rows, parent):
        counts = self.counts(rows)
        if not rows:
            return self.leaf(counts, majority(parent), "empty")
        if is_pure(counts):
            return self.leaf(counts, majority(counts), "pure")
        splits = self.candidates(rows)
        stop = stop_reason(self.params, counts, self.totals) if splits else "no-candidates"
        if stop:
            return self.leaf(counts, majority(counts), stop)
        split = best_score(splits, self.score)
        return self.node(counts, split, [self.grow(part, counts) for part in split.parts])

    def fit(self):
        return {"tree": self.grow(self.rows, None)}

    def predict(self, tree, query):
        return most_probable(self, flow(self, tree, query, route))
