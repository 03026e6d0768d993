"""What must hold on any table. Each test runs on the same seeded, tie-rich tables."""

import pickle
import random
from fractions import Fraction

import pytest

from refimpl import fit, load_model, save_model
from refimpl.core.information import totals
from refimpl.protocol.answers import write_prediction
from tests.tables import random_rows, table, tree_of

SETUPS = [
    ("cost-sensitive", {}),
    ("cost-sensitive", {"post_prune": True, "correction": "1/3", "tests": {"a0": {"cost": "0.1"}}}),
    ("case-based", {}),
    ("case-based", {"select_features": False, "min_cases": 2, "vote": "distance", "p": 1}),
    ("uncertain", {}),
    ("uncertain", {"split": "binary", "min_mass": 1}),
    ("c45", {}),
    ("c45", {"prune": False, "min_rows": 1}),
]


@pytest.fixture(params=SETUPS, ids=lambda setup: f"{setup[0]}{'-tuned' * bool(setup[1])}")
def samples(request):
    """Forty of (a function that fits rows, their kinds, the rows)."""
    method, params = request.param

    def fitted(kinds, rows):
        return fit(method, table(kinds, rows), **params)

    return [(fitted, *random_rows(seed, method == "uncertain")) for seed in range(40)]


def predictions(model, rows):
    return [write_prediction(model.method, model.predict(row[:-1])) for row in rows]


def test_shuffling_rows_changes_no_tree(samples):
    for fitted, kinds, rows in samples:
        shuffled = random.Random(0).sample(rows, len(rows))
        assert tree_of(fitted(kinds, shuffled)) == tree_of(fitted(kinds, rows))


@pytest.mark.parametrize("factor", [Fraction(1, 10**7), Fraction(1000, 3)])
def test_scaling_a_column_changes_only_its_cuts(samples, factor):
    def scaled(cell):
        if isinstance(cell, list):
            return [(lo * factor, hi * factor, p) for lo, hi, p in cell]
        if isinstance(cell, tuple):
            return cell[0] * factor, cell[1] * factor
        return cell * factor if isinstance(cell, Fraction) else cell

    for fitted, kinds, rows in samples:
        before = fitted(kinds, rows).tree
        after = fitted(kinds, [[scaled(row[0]), *row[1:]] for row in rows]).tree
        for old, new in zip(before.walk(), after.walk(), strict=True):
            split = old.split
            if split and split.attribute == 0 and split.cuts:
                split = split._replace(cuts=tuple(cut * factor for cut in split.cuts))
            assert (new.counts, new.label, new.stop) == (old.counts, old.label, old.stop)
            assert new.split == split


def test_a_duplicated_column_loses_every_tie(samples):
    contests = 0
    for fitted, kinds, rows in samples:
        model = fitted(kinds + kinds[-1], [[*row[:-1], *row[-2:]] for row in rows])
        for node in model.tree.walk():
            choice = node.why.choice
            finalists = [each.split.attribute for each in choice.rounds[-1].best] if choice else []
            if len(kinds) in finalists and len(kinds) - 1 in finalists:
                contests += 1
                assert choice.winner.split.attribute != len(kinds)
        assert model.tree.split is None or model.tree.split.attribute != len(kinds)
    assert contests


def test_masses_sum_exactly(samples):
    for fitted, kinds, rows in samples:
        model = fitted(kinds, rows)
        assert model.tree.weight == len(rows)
        for node in model.tree.walk():
            if node.split:
                assert tuple(totals([child.counts for child in node.present])) == node.counts
        if model.method in ("uncertain", "c45"):
            assert all(sum(model.predict(row[:-1]).probabilities.values()) == 1 for row in rows)


def test_a_saved_or_pickled_model_predicts_as_the_original(samples, tmp_path):
    for fitted, kinds, rows in samples[:15]:
        model, queries = fitted(kinds, rows), [*rows, [None] * (len(kinds) + 1)]
        save_model(model, tmp_path / "model.json")
        for copy in load_model(tmp_path / "model.json"), pickle.loads(pickle.dumps(model)):
            assert (tree_of(copy), copy.settings) == (tree_of(model), model.settings)
            assert predictions(copy, queries) == predictions(model, queries)
