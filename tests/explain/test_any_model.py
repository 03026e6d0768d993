"""Whatever the table, every node is explained and drawn."""

import re
from xml.etree import ElementTree

import pytest

from refimpl import explain, explain_query, fit, to_dot, to_html, to_svg
from tests.explain.models import scores_table, titles, what_decided
from tests.tables import random_rows, table

pytestmark = pytest.mark.filterwarnings("ignore:took unseen")
SETUPS = [
    ("cost-sensitive", {"min_support": "1/8", "max_cost_ratio": 1}),
    ("cost-sensitive", {"post_prune": True, "labels": "cheapest", "objective": "eg2"}),
    ("cost-sensitive", {"prune_when": "all", "min_support": "1/4", "max_test_cost": 1}),
    ("case-based", {}),
    ("case-based", {"select_features": False, "min_cases": 2, "vote": "distance", "p": 1}),
    ("uncertain", {}),
    ("uncertain", {"split": "binary", "min_mass": 1, "purity": None}),
    ("c45", {"min_rows": 1}),
    ("c45", {"prune": False}),
]


def check(model, query):
    text, page = explain(model), to_html(model, query=query)
    nodes = list(model.tree.walk())
    assert [int(name) for name in titles(text) if "." not in name] == list(range(len(nodes)))
    body = page.partition("<body")[2]
    assert set(re.findall(r'href="#([^"]+)"', body)) == set(re.findall('section id="(.+?)"', body))
    for picture in [to_svg(model), *re.findall(r"<svg.*?</svg>", page, re.DOTALL)]:
        assert ElementTree.fromstring(picture).get("viewBox")
        assert not re.search(r'="-?(nan|inf)|(width|height)="-', picture)
    assert explain_query(model, query).startswith(f"Query ⇒ {model.predict(query).label}")
    for node in nodes[:20]:
        if node.split:
            name, grid = model.schema.names[node.split.attribute], scores_table(model, node)
            assert grid.rows[grid.marked][0].split()[0] == name
            assert re.search(f"{name} wins|: {name}[.]", what_decided(model, node))
        else:
            assert "a leaf" in what_decided(model, node)


@pytest.mark.parametrize(("method", "params"), SETUPS)
def test_random_tables(method, params):
    for seed in range(25):
        kinds, rows = random_rows(seed, uncertain=method == "uncertain")
        query = [None, *rows[0][1:-1]] if seed % 2 else rows[0][:-1]
        check(fit(method, table(kinds, rows), **params), query)


@pytest.mark.parametrize("method", ["cost-sensitive", "case-based", "uncertain", "c45"])
@pytest.mark.parametrize(
    ("kinds", "rows", "query"),
    [
        ("x", ["1A"], [2]),
        ("", ["A", "B"], []),
        ("xn", [[None, None, "A"], [None, None, "B"]] * 3, [1, "p"]),
        ("x", [["-1e400", "A"], ["1e-400", "B"], ["1e400", "A"]] * 3, ["1e399"]),
        ("x", [["1e-400", "A"], ["2e-400", "B"], ["2e-400", "A"]] * 3, ["1e400"]),
    ],
)
def test_odd_tables(method, kinds, rows, query):
    check(fit(method, table(kinds, rows)), query)


def test_the_deepest_tree():
    rows = [[i, "AB"[i % 2]] for i in range(201)]
    model = fit("cost-sensitive", table("x", rows), min_support=None)
    assert len(model.predict([200]).path) == 200
    check(model, [200])
    assert to_dot(model, empty=True).count("->") == 600
