"""Seeded requests for every op, more varied than those of `verify --random`.

Many have one column, or one parameter that is not plain, so that few rules bear on the answer.
"""

from fractions import Fraction
from itertools import count
from random import Random

from refimpl.conformance.random_requests import PARAMETERS, random_request
from refimpl.conformance.tiers import EXACT_ONLY, tier_of
from refimpl.core.numerals import show_value
from refimpl.protocol import solve

PLAIN = {
    "cost-sensitive": {
        "correction": "1",
        "objective": "standardized",
        "min_support": None,
        "max_cost_ratio": None,
        "max_test_cost": None,
        "prune_when": "any",
        "labels": "claimed",
        "post_prune": False,
    },
    "case-based": {"select_features": False, "min_cases": 2, "k": 3, "p": 2, "vote": "majority"},
    "uncertain": {
        "split": "segments",
        "merge": "1/4",
        "min_support": None,
        "purity": None,
        "min_mass": "1",
    },
    "c45": {"min_rows": "2", "min_gap": "0", "prune": False, "confidence": "1/4"},
}
"""Parameters that leave no default to matter, and turn off what can be."""
SCALES = [(7, 0), (1, -100), (Fraction(1, 1000), 0), (1, 1000)]
COSTS = ("tests", "misclassification")


def requests(method, op):
    """An endless stream of valid requests that doubles can answer, with their answers."""
    for number in count():
        random = Random(f"{method} {op} {number}")
        request = {"op": op} | STEPS[op](random, fit(method, random))
        answer = solve(request)
        is_stump = "children" not in answer.get("tree", {"children": ()})
        if "error" in answer or (is_stump and random.random() < 0.7):
            continue
        if op not in TABLE_OPS or tier_of(request | {"op": "fit"}) != EXACT_ONLY:
            yield request, answer


def fit(method, random):
    request = random_request(
        "c45" if method == "shared" else method, random, random.random() < 0.75
    )
    if random.random() < 0.3:
        width = len(request["attributes"])
        keep(request, sorted(random.sample(range(width), min(width, random.choice([1, 1, 2])))))
    if random.random() < 0.15:
        request["rows"] += [
            [*row[:-1], random.choice(request["classes"])] for row in request["rows"]
        ]
    if random.random() < 0.1:
        request["classes"].insert(random.randrange(3), "rare")
    for column, attribute in enumerate(request["attributes"]):
        vary(request, column, attribute, random)
    return request | {"params": params(request, random)}


def keep(request, columns):
    request["attributes"] = [request["attributes"][i] for i in columns]
    request["rows"] = [[*[row[i] for i in columns], row[-1]] for row in request["rows"]]
    request["queries"] = [[query[i] for i in columns] for query in request["queries"]]
    if tests := request["params"].get("tests"):
        request["params"]["tests"] = {a["name"]: tests[a["name"]] for a in request["attributes"]}


def vary(request, column, attribute, random):
    """A value that no row has, or another range of numbers; and sometimes more missing values."""
    if attribute["kind"] == "nominal" and random.random() < 0.2:
        attribute["values"].insert(random.randrange(3), "pink")
    if attribute["kind"] != "nominal" and random.random() < 0.2:
        scale = random.choice(SCALES)
        for row in request["rows"] + request["queries"]:
            row[column] = scaled(row[column], *scale)
    for row in request["rows"] if random.random() < 0.08 else ():
        row[column] = row[column] if random.random() < 0.75 else None


def scaled(value, times, plus):
    if isinstance(value, list):
        return [scaled(each, times, plus) for each in value[:2]] + value[2:]
    return value and show_value(Fraction(value) * times + plus)


def params(request, random):
    method, given = request["method"], request["params"]
    costs = {name: given[name] for name in COSTS if name in given}
    for mistake in given.get("misclassification", []):
        mistake["cost"] = random.choice([mistake["cost"]] * 9 + ["0.5", "1.5", "5"])
    for test in [test for test in given.get("tests", {}).values() if "wait" in test]:
        test["wait"] = random.choice([test["wait"], test["wait"], "0.5", "1.5"])
    name = random.choice(list(PARAMETERS[method]))
    one, plain = {name: random.choice(PARAMETERS[method][name])}, PLAIN[method]
    deep = given | deepening(request, random)
    choices = [costs, costs | one, costs | plain, costs | plain | one, plain | given, deep, given]
    return random.choices(choices, [3, 3, 2, 4, 2, 4, 2])[0]


def deepening(request, random):
    """Parameters under which a method's last steps have much to decide."""
    prices = ["0", "0", "0.1", "0.25", "0.5"]
    tests = {each["name"]: {"cost": random.choice(prices)} for each in request["attributes"]}
    return {
        "c45": {"prune": True, "min_rows": random.choice(["1", "1", "2"])},
        "cost-sensitive": {"post_prune": True, "tests": tests},
        "uncertain": {"split": "binary", "min_mass": random.choice(["0.5", "1"])},
        "case-based": {"select_features": False, "min_cases": random.choice([6, 8, 100])},
    }[request["method"]]


def table(_, request):
    return {name: request[name] for name in ("method", "attributes", "classes", "rows", "params")}


def segments(random, request):
    keep(request, [random.randrange(len(request["attributes"]))])
    return table(random, request) | {"rows": request["rows"][: random.choice([3, 6, 20])]}


def distances(random, request):
    parts = {each["name"]: random.randint(1, 3) for each in request["attributes"]}
    return table(random, request) | {
        "rows": request["rows"][: random.choice([2, 3, 5])],
        "weights": {name: str(Fraction(part, sum(parts.values()))) for name, part in parts.items()},
        "query": request["queries"][0],
    }


def vote(random, _):
    powers = sorted(random.choices([0, 1, 1, 2, 2, 3, 4, 8], k=random.randint(2, 5)))
    return {
        "method": "case-based",
        "params": {"vote": random.choice(["majority", "distance"])},
        "neighbours": [{"label": random.choice("abc"), "power": str(p / 8)} for p in powers],
    }


def estimate(random, _):
    n = random.choice([0.5, 1, 1.5, 2, 3, 6, 14, 100])
    errors = min(n, random.choice([0, 0.25, 0.75, 1, 2, 2.5, n - 0.25, n / 4]))
    given = random.choice([{}, {"confidence": random.choice(["0.25", "0.1", "0.5"])}])
    return {"method": "c45", "weight": str(n), "errors": str(errors), "params": given}


def prune(random, request):
    method, at_node = request["method"], random.choices([0, 1, 1, 2, 3, 4, 6, 8], k=3)
    at_node = at_node[: random.choice([2, 2, 3])]
    given = {name: value for name, value in request["params"].items() if name not in COSTS}
    given |= {n: random.choice(v) for n, v in PARAMETERS[method].items() if random.random() < 0.4}
    costs = {n: random.choice(["0", "0.5", "1", "1.5", "2"]) for n in ("cost_ratio", "test_cost")}
    return {
        "method": method,
        "params": given,
        "counts": list(map(str, at_node)),
        "totals": [str(max(each, random.choice([4, 8, 8, 10, 20, 40]))) for each in at_node],
        **(costs if method == "cost-sensitive" else {}),
    }


def predict(_, request):
    tree = solve(request).get("tree", {})
    is_fair = "children" in tree and tier_of(request) != EXACT_ONLY
    given = {name: request[name] for name in ("method", "attributes", "classes", "params")}
    return given | {"tree": tree if is_fair else None, "queries": request["queries"][:1]}


def counts(random, size):
    return random.choices(["0", "1", "1", "2", "3", "4", "6", "10", "0.5", "2.5"], k=size)


def branches(random, _):
    classes = random.randint(2, 3)
    return {"branches": [counts(random, classes) for _ in range(random.randint(2, 3))]}


TABLE_OPS = ("fit", "scores", "select-features", "weights", "segments")
STEPS = {
    "fit": lambda _, request: request,
    "scores": table,
    "select-features": table,
    "weights": table,
    "segments": segments,
    "distances": distances,
    "vote": vote,
    "estimate": estimate,
    "prune": prune,
    "predict": predict,
    "entropy": lambda random, _: {"counts": counts(random, random.randint(2, 4))},
    "shares": lambda random, _: {"weights": counts(random, random.randint(2, 4))},
    "gain-ratio": branches,
}
