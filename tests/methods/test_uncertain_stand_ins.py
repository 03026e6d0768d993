"""Each of the uncertain tree's stand-ins gives what its plain step gives."""

import random
from fractions import Fraction
from itertools import chain

import pytest

from refimpl import uncertain
from refimpl.core.information import sizes
from refimpl.core.rows import class_counts, column, missing, training_rows
from refimpl.core.shares import shares
from refimpl.core.steps import PLAIN, Steps
from refimpl.exact import Real
from refimpl.uncertain.binary import binary_cuts
from refimpl.uncertain.branches import divide, known_shares
from refimpl.uncertain.choose import contest, has_candidate, winner
from refimpl.uncertain.leaves import kept
from refimpl.uncertain.merge import merged_cuts
from refimpl.uncertain.segments import cardinalities, segment_cuts
from tests.tables import random_rows, table

fast = Steps("uncertain").bind


def long_rows(seed):
    """Widths too long to have a common multiple, with ties, near ties, slivers and gaps."""
    rng = random.Random(seed)
    hair = Fraction(1, 10 ** rng.choice([17, 40, 90]))
    widths = [rng.randint(1, 3) + rng.randrange(10**6) * hair for _ in range(rng.choice([3, 30]))]

    def span():
        lo = rng.randint(0, 8) + rng.randint(0, 1) * hair
        return lo, lo + rng.choice([0, *widths])

    def cell():
        pieces = [(*span(), Fraction(1, 3)), (*span(), Fraction(2, 3))]
        return rng.choices([span(), pieces, None], [10, 2, seed % 3])[0]

    values = [[cell(), cell(), rng.randint(0, 3)] for _ in range(rng.randint(4, 12))]
    labels = ["A", "B", "C", "AB"]
    rows = [[*row, row[0], label] for row in values for label in rng.choice(labels)]
    return "uuxu", rows


def tables(seed):
    return table(*(long_rows(seed) if seed % 2 else random_rows(seed, uncertain=True)))


def holds(found, exact):
    """Whether a mass is the exact one, and its float is as close as it says."""
    if not isinstance(found, Real):
        return found == exact
    return abs(Fraction(found.approx) - exact) <= found.error and found.fraction() == exact


def nodes(data, seed):
    """Packed rows, each with the plain rows that they stand for, down a random path."""
    rng, rows, classes = (
        random.Random(seed),
        fast(training_rows)(data),
        range(len(data.schema.classes)),
    )
    plain = list(rows)
    for _ in range(3):
        yield rows, plain, classes
        attribute = rng.randrange(len(data.columns))
        if every := segment_cuts(cells := column(plain, attribute)):
            cuts = sorted(set(rng.choices(every, k=2)))
            way = attribute, cuts, known_shares(cardinalities(cells, cuts, classes))
            branch = rng.randrange(len(cuts) + 1)
            rows, plain = list(fast(divide)(rows, *way))[branch], divide(plain, *way)[branch]
            assert sorted(rows.again().packed, key=repr) == sorted(rows.packed, key=repr)
            assert (len(rows), list(rows)) == (len(plain), plain)


def test_the_long_rows_are_rounded_and_the_short_ones_are_not():
    for first, least, most in (0, 0, 0), (1, 10, 20):
        paths = [nodes(tables(seed), seed) for seed in range(first, 40, 2)]
        assert least <= sum(any(rows.slack for rows, *_ in path) for path in paths) <= most


@pytest.mark.parametrize("seed", range(40))
def test_masses_and_what_is_rounded_from_them(seed):
    data = tables(seed)
    for rows, plain, classes in nodes(data, seed):
        exact = class_counts(plain, classes)
        assert list(map(fast(kept), fast(class_counts)(rows, classes))) == list(map(kept, exact))
        assert all(map(holds, fast(class_counts)(rows, classes), exact))
        for attribute in range(len(data.columns)):
            packed, cells = fast(column)(rows, attribute), column(plain, attribute)
            assert list(packed) == cells
            blanks = fast(class_counts)(fast(missing)(packed), classes)
            assert all(map(holds, blanks, class_counts(missing(cells), classes)))
            cuts = segment_cuts(cells)
            assert list(fast(segment_cuts)(packed)) == cuts
            for some in cuts, cuts[::3], [Fraction(22, 7)]:
                known = cardinalities(cells, some, classes)
                found = fast(cardinalities)(packed, some, classes)
                if any(sizes(known)):
                    assert fast(known_shares)(found) == shares(sizes(known))
                assert all(map(holds, chain(*found), chain(*known)))


@pytest.mark.parametrize("seed", range(40))
def test_shortlists(seed):
    data = tables(seed)
    for rows, plain, classes in nodes(data, seed):
        offer = {}
        for attribute in range(len(data.columns)):
            packed, cells = fast(column)(rows, attribute), column(plain, attribute)
            cuts = segment_cuts(cells)
            for step, bar in (merged_cuts, Fraction(seed % 5, 4)), (binary_cuts, 1 + seed % 3):
                found = fast(step)(packed, fast(segment_cuts)(packed), classes, bar)
                assert list(found) == step(cells, cuts, classes, bar)
            offer[attribute] = cuts[::3]
            for one in {attribute: cuts[:1]}, {attribute: None}, {attribute: [seed % 9]}:
                given = one, classes, 1
                assert fast(has_candidate)(rows, *given) == has_candidate(plain, *given)
        for each in offer, dict.fromkeys(offer):
            if choice := contest(plain, each, classes, 1).choice:
                assert fast(winner)(rows, each, classes, 1).split == choice.winner.split


@pytest.mark.parametrize("split", ["segments", "binary"])
@pytest.mark.parametrize("seed", range(20))
def test_whole_trees(seed, split):
    def outline(reading):
        tree = uncertain.fit(tables(seed), split=split, reading=reading).tree
        return [(n.counts, n.label, n.stop, n.split, n.shares) for n in tree.walk()]

    assert outline(None) == outline(PLAIN)


@pytest.mark.parametrize("split", ["segments", "binary"])
def test_near_ties_and_copies_are_settled_without_the_exact_rows(split):
    rng, rows = random.Random(0), []
    for _ in range(200):
        x, h = round(rng.gauss(label := rng.randrange(2), 1), 1), rng.uniform(0.5, 1)
        rows.append([(x - h, x + h), (x - h, x + h), (2.54 * (x - h), 2.54 * (x + h)), label])
    root = uncertain.fit(table("uuu", rows), split=split, min_support="1/2").tree
    assert root.split.attribute != 1
    assert root.why.rows.exact.cache_info().misses == 0


def test_a_support_that_only_rounding_lifts_to_merge_is_still_too_light():
    rng = random.Random(0)
    widths = [1 + Fraction(rng.randrange(10**90), 10**90) for _ in range(8)]
    spans = [(3 * (i // 2), 3 * (i // 2) + width) for i, width in enumerate(widths)]
    data = table("u", zip(spans, "AABBAABB", strict=True))
    assert len(uncertain.fit(data, merge="1/2").tree.children) == 4
    assert not uncertain.fit(data, merge=Fraction(1, 2) + Fraction(1, 10**95)).tree.children
