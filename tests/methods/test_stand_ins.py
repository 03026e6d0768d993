"""Each part of fast/ gives what the plain step gives, on seeded tables that are rich in ties."""

import random
from fractions import Fraction

import pytest

from refimpl import c45, fit
from refimpl.c45.grow import best_split, task_of
from refimpl.c45.learn import hits, learn
from refimpl.c45.prune import branch_estimate
from refimpl.c45.splits import cut_penalty, scored
from refimpl.case_based.vote import neighbours
from refimpl.core import information, rows, shares
from refimpl.core.cuts import best_cut
from refimpl.core.flow import probabilities
from refimpl.core.steps import METHODS, PLAIN, Steps, stand_ins_of
from refimpl.core.tree import Split
from refimpl.cost_sensitive.misclassification import expected_split_cost
from refimpl.exact import deferred
from refimpl.fast import shared, store
from refimpl.model import Training
from refimpl.protocol.answers import write_fit
from tests.tables import random_rows, table

FAST = Steps("case-based")
SEEDS = range(60)


def larger_rows(seed):
    """Enough rows for pruning to raise a subtree, and for each way of counting them."""
    rng = random.Random(seed)
    kinds, missing = "".join(rng.choices("nx", k=rng.randint(2, 5))), rng.choice([0, 0, 0.1, 0.4])
    levels, classes = rng.choice([2, 3, 9]), "ABCD"[: rng.randint(2, 4)]

    def row():
        label = rng.randrange(len(classes))
        codes = [label % levels if rng.random() < 0.3 else rng.randrange(levels) for _ in kinds]
        return [*(None if rng.random() < missing else code for code in codes), classes[label]]

    return kinds, [row() for _ in range(rng.choice([12, 30, 120]))]


def some_node(seed):
    """A table's parts, and the packed rows of a node a few splits down, fractional or not."""
    rng, (kinds, cells) = random.Random(seed), larger_rows(seed)
    training = Training.of(table(kinds, cells), FAST)
    here = training.rows
    for attribute in rng.sample(range(len(kinds)), rng.randint(0, 2)):
        values = training.attributes[attribute]
        split = Split(attribute, None if values else (Fraction(1, 2),))
        if len(rows.missing(rows.column(here, attribute))) < len(here):
            here = rng.choice([b for b in FAST.bind(shares.share_out)(here, split, values) if b])
    return training, here


def in_order(branches):
    return [sorted(branch, key=lambda row: row.number) for branch in branches]


@pytest.mark.parametrize("seed", SEEDS)
def test_counting_and_dividing(seed):
    (_, attributes, classes), here = some_node(seed)
    listed = list(here)
    assert FAST.bind(rows.class_counts)(here, classes) == rows.class_counts(listed, classes)
    for attribute, values in attributes.items():
        cells, plain = FAST.bind(rows.column)(here, attribute), rows.column(listed, attribute)
        assert list(cells) == plain
        assert list(FAST.bind(rows.missing)(cells)) == rows.missing(plain)
        assert FAST.bind(shares.total_weight)(cells) == shares.total_weight(plain)
        if values is None:
            assert list(FAST.bind(rows.known_values)(cells)) == rows.known_values(plain)
        else:
            counted = FAST.bind(rows.value_counts)(cells, values, classes)
            assert counted == rows.value_counts(plain, values, classes)
        split = Split(attribute, None if values else (1,))
        for divide in [rows.partition, shares.share_out] if rows.known_values(plain) else []:
            quick = FAST.bind(divide)(here, split, values)
            assert in_order(quick) == in_order(divide(listed, split, values))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sweep_finds_the_best_of_every_cut(seed):
    (_, attributes, classes), here = some_node(seed)
    for attribute in [a for a, values in attributes.items() if values is None]:
        cells = FAST.bind(rows.column)(here, attribute)
        for limits in [(0, 0), (2, 0), (Fraction(3, 2), 1)]:
            quick = FAST.bind(best_cut)(cells, classes, *limits)
            assert quick == best_cut(list(cells), classes, *limits)


def test_splits_share_their_scores_only_if_those_are_equal():
    rng, shared = random.Random(0), FAST.bind(scored)
    for attribute in range(600):
        branches = [rng.choices([0, 1, 2], k=3) for _ in range(rng.randint(2, 3))]
        branches[0][0] += 1
        given, cuts = (Split(attribute), branches, rng.choice([0, 0, 1])), rng.randint(1, 2)
        assert shared(*given, FAST.cut_penalty(cuts, 7)) == scored(*given, cut_penalty(cuts, 7))
    one, other = (shared(Split(0), b, 0) for b in ([[2, 1], [0, 3]], [[3, 0], [1, 2]]))
    assert one.gain_ratio is other.gain_ratio


def test_a_tie_after_twenty_thousand_rows_of_drift_goes_to_the_lower_cut():
    half = ["A"] * 50 + random.Random(0).choices("AB", k=9_950)
    training = Training.of(table("x", enumerate(half + half[::-1])), FAST)
    best = FAST.bind(best_cut)(FAST.bind(rows.column)(training.rows, 0), training.classes)
    assert (best.equal, best.cut.low < 10_000) == (2, True)


@pytest.mark.parametrize("seed", range(300))
def test_the_screen_names_c45s_winner(seed):
    training, here = some_node(seed)
    settings = c45.Settings(min_rows=[2, 1, Fraction(1, 2)][seed % 3], min_gap=int(seed % 7 == 0))
    task = task_of(*training, settings)
    assert FAST.bind(best_split)(here, task) == FAST.bind(best_split)(list(here), task)


@pytest.mark.parametrize("seed", SEEDS)
def test_estimates_and_hits(seed):
    training, _ = some_node(seed)
    settings, listed = c45.Settings(min_rows=1, prune=False), list(training.rows)
    tree, task = FAST.bind(learn)(*training, settings), task_of(*training, settings)
    for child in tree.present:
        quick = FAST.bind(branch_estimate)(child, training.rows, task)
        assert quick == branch_estimate(child, listed, task)
    assert FAST.bind(hits)(tree, *training) == hits(tree, listed, *training[1:])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortlist_holds_the_nearest(seed):
    rng, (kinds, cells) = random.Random(seed), larger_rows(seed)
    cases, attributes, _ = Training.of(table(kinds, cells), FAST)
    known = [rows.known_values(rows.column(cases, a)) for a in attributes]
    spans = [None if attributes[a] is not None else FAST.span(known[a]) for a in attributes]
    weights = {a: Fraction(rng.randint(0, 3), 7) for a in attributes}
    for far in (Fraction(1, 3), 10**400):
        query = [rng.choice([None, 0, 1, 1 if span is None else far]) for span in spans]
        rest = weights, spans, rng.choice([1, 2, 32]), rng.randint(1, 5)
        assert FAST.bind(neighbours)(query, cases, *rest) == neighbours(query, list(cases), *rest)


@pytest.mark.parametrize("seed", SEEDS)
def test_formulas_lie_within_their_bounds(seed, monkeypatch):
    rng = random.Random(seed)
    unit = rng.choice([1, Fraction(1, 3), Fraction(7, 10**40), 10**400])
    branches = [[rng.randint(0, 3) * unit for _ in range(2)] + [unit] for _ in range(3)]
    branches[1] = branches[rng.randrange(2)]
    for formula, given in [
        (information.entropy, branches[0]),
        (information.conditional_entropy, branches),
        (information.gain, branches),
        (information.gain, branches[:2]),
    ]:
        quick, plain = FAST.bind(formula)(given), formula(given)
        assert abs(plain - getattr(quick, "approx", quick)) <= getattr(quick, "error", 0)
    matrix = [[Fraction(rng.randint(0, 9), 2) for _ in range(3)] for _ in range(3)]
    quick = Steps("cost-sensitive").expected_split_cost(branches, matrix)
    assert quick == expected_split_cost(branches, matrix)

    monkeypatch.setattr(shared, "LONG", 0)
    weights = [Fraction(1, 7), Fraction(2, 7), Fraction(4, 7)]
    exact = probabilities(weights, branches)
    for quick, plain in zip(
        shared.probabilities(probabilities, weights, branches), exact, strict=True
    ):
        assert quick == plain
        assert not plain or abs(plain - Fraction(quick.approx)) <= quick.error


@pytest.mark.parametrize("method", METHODS)
def test_a_whole_fit_is_that_of_the_plain_steps(method):
    for seed in range(24):
        kinds, cells = larger_rows(seed) if seed % 4 == 0 else random_rows(seed)
        answers = []
        for reading in (None, PLAIN):
            model = fit(method, table(kinds, cells), reading=reading)
            answers.append(write_fit(model, [model.predict(row[:-1]) for row in cells[:6]]))
        assert answers[0] == answers[1]


@pytest.mark.parametrize("method", METHODS)
def test_the_plain_reading_uses_no_stand_in(method):
    plain = Steps(method, [PLAIN])
    assert not any(hasattr(plain.bind(each), "func") for each in stand_ins_of(method))
    assert all(hasattr(Steps(method).bind(each), "func") for each in stand_ins_of(method))


def test_rows_that_were_not_kept_are_found_again(monkeypatch):
    monkeypatch.setattr(store, "ROOM", 0)
    data = table(*next(t for t in map(larger_rows, SEEDS) if len(t[1]) > 99 and None in t[1][0]))
    nodes = list(c45.fit(data, min_rows=1, confidence="1/2").tree.walk())
    assert any(row.weight < 1 for node in nodes for row in node.why.rows)
    for node in nodes:
        assert tuple(rows.class_counts(node.why.rows, range(len(node.counts)))) == node.counts


def test_an_entropy_of_rough_counts_is_no_surer_than_they_are():
    one = deferred(1 + 4e-11, 5e-11, int, 1)
    assert FAST.entropy([one, 3]) == information.entropy([1, 3])
    for formula in (information.gain, information.conditional_entropy):
        assert FAST.bind(formula)([[one, 3], [2, 1]]) == formula([[1, 3], [2, 1]])


@pytest.mark.parametrize("formula", [information.gain, information.conditional_entropy])
def test_a_score_is_of_the_counts_as_they_were_when_it_was_asked_for(formula):
    left, right = [1, 3], [2, 1]
    score = FAST.bind(formula)([left, right])
    left[0] += 1
    assert score == formula([[1, 3], [2, 1]])


@pytest.mark.parametrize(
    "weights", [(10**400, 1), (Fraction(1, 10**330), Fraction(1, 10**50)), (10**300, 1)]
)
def test_the_shortlist_under_weights_past_the_range_of_floats(weights):
    cells = [
        [0, 1, "A"],
        [Fraction(1, 10**162), 0, "B"],
        [10**150, 0, "A"],
        [0, Fraction(1, 10**13), "B"],
    ]
    cases, _, _ = Training.of(table("xx", cells), FAST)
    for query in [0, 0], [0, 1], [10**150, 1]:
        rest = dict(enumerate(weights)), [1, 1], 2, 1
        assert FAST.bind(neighbours)(query, cases, *rest) == neighbours(query, list(cases), *rest)


def test_what_is_remembered_under_one_min_rows_is_not_used_under_another():
    for seed in range(20):
        training = Training.of(table(*larger_rows(seed)), FAST)
        for min_rows in (8, 1):
            settings = c45.Settings(min_rows=min_rows, prune=False)
            kept, fresh = (
                FAST.bind(learn)(each, *training[1:], settings)
                for each in (training.rows, Training.of(table(*larger_rows(seed)), FAST).rows)
            )
            assert [node.split for node in kept.walk()] == [node.split for node in fresh.walk()]
