"""Step requests: the protocol page's examples are true, and bad input gets a refusal."""

import json
import re
from copy import deepcopy
from random import Random

import pytest

from refimpl.conformance.cases import GOLDEN, load_cases
from refimpl.conformance.compare import first_difference
from refimpl.conformance.random_requests import random_request
from refimpl.methods import METHODS
from refimpl.protocol import solve
from refimpl.protocol.ops import SHARED, ops_of

PAGE = (GOLDEN.parent / "docs/reference/protocol.md").read_text(encoding="utf-8")
BLOCKS = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)]
EXAMPLES = {ask["op"]: (ask, answer) for ask, answer in zip(BLOCKS[::2], BLOCKS[1::2], strict=True)}
OPS = list(dict.fromkeys([*SHARED, *[op for method in METHODS for op in ops_of(method)]]))
ODD_VALUES = [None, True, 0, -1, "0", "-1", "1e400", "1e-400", "x", "c45", [], [[]], ["1"], {}]


@pytest.mark.parametrize("op", ["fit", *OPS])
def test_example_on_the_protocol_page(op):
    request, shown = EXAMPLES[op]
    answer = solve(request)
    assert first_difference(shown, answer) is None
    assert first_difference(answer, shown) is None


@pytest.mark.parametrize("method", [method for method in METHODS if "predict" in ops_of(method)])
def test_a_written_tree_predicts_as_the_fitted_one(method):
    for seed in range(40):
        request = random_request(method, Random(seed))
        fitted = solve(request)
        del request["rows"]
        answer = solve(request | {"op": "predict", "tree": fitted.pop("tree")})
        assert first_difference(fitted, answer) is None, seed


TREE = EXAMPLES["predict"][0]["tree"]


@pytest.mark.parametrize(
    ("op", "change", "code", "words"),
    [
        ("entropy", {"op": "entrpy"}, "invalid-request", "did you mean 'entropy'"),
        ("entropy", {"count": []}, "invalid-request", "did you mean 'counts'"),
        ("entropy", {"counts": ["0"]}, "invalid-data", "total above 0"),
        ("entropy", {"counts": ["2", "-1"]}, "invalid-data", "'counts': -1 is negative"),
        ("gain-ratio", {"branches": [["1"], ["1", "2"]]}, "invalid-data", "one count for each"),
        ("prune", {"method": "c45"}, "invalid-request", "no step of 'c45'"),
        ("prune", {"totals": ["70", "3"]}, "invalid-data", "and no less"),
        ("prune", {"totals": ["70"]}, "invalid-data", "for each of 'counts'"),
        ("prune", {"totals": ["70", "4.5"]}, "invalid-data", "a whole number"),
        ("prune", {"total": "100"}, "invalid-request", "not both"),
        ("distances", {"weights": {"y": "1"}}, "invalid-data", "unknown attribute 'y'"),
        ("vote", {"neighbours": []}, "invalid-data", "is empty"),
        ("weights", {"op": "segments", "method": "uncertain"}, "invalid-request", "one attribute"),
        ("segments", {"op": "scores", "method": "c45"}, "invalid-data", "holds intervals"),
        ("estimate", {"errors": "3"}, "invalid-data", "at most 'weight'"),
        ("predict", {"tree": TREE | {"cuts": ["1", "2"]}}, "invalid-data", "3 children, not 2"),
        ("predict", {"tree": TREE | {"cuts": ["2", "1"]}}, "invalid-data", "ascending"),
        ("predict", {"tree": TREE | {"counts": ["4", "1"]}}, "invalid-data", "sum of its children"),
    ],
)
def test_refusal(op, change, code, words):
    answer = solve(EXAMPLES[op][0] | change)
    assert answer["error"] == code
    assert words in answer["message"]


def slots(value):
    """Every container in a JSON value, with each of its keys or positions."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize("op", OPS)
def test_a_spoilt_request_raises_nothing(op):
    random, refused = Random(op), 0
    requests = [case.request for case in load_cases() if case.request["op"] == op]
    for _ in range(200):
        request = deepcopy(random.choice(requests))
        container, key = random.choice(list(slots(request)))
        if random.random() < 0.2:
            del container[key]
        else:
            container[key] = random.choice(ODD_VALUES)
        refused += "error" in json.loads(json.dumps(solve(request)))
    assert 0 < refused < 200


@pytest.mark.parametrize("weight", ["1e12", "1e20", "1e100"])
def test_a_vast_spotless_leaf_is_charged_the_logarithm_of_four(weight):
    answer = solve({"op": "estimate", "method": "c45", "weight": weight, "errors": "0"})
    assert first_difference({"estimate": "1.38629436112"}, answer) is None
