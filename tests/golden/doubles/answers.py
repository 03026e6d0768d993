"""From a request to its answer. The request is taken to be valid."""

from . import c45, case_based, common, cost_sensitive, uncertain
from .common import number

METHODS = {
    "cost-sensitive": cost_sensitive.CostSensitive,
    "case-based": case_based.CaseBased,
    "uncertain": uncertain.Uncertain,
    "c45": c45.C45,
}


def solve(request):
    step = STEPS[request["op"]]
    if "attributes" in request:
        return step(request, METHODS[request["method"]](request))
    return step(request)


def numbers(texts):
    return [number(text) for text in texts]


def fit(request, model):
    answer = model.fit()
    return {**answer, "predictions": [model.predict(answer["tree"], q) for q in model.queries]}


def read_tree(node):
    read = {key: numbers(node[key]) for key in ("counts", "cuts") if key in node}
    if "children" in node:
        read["children"] = [read_tree(child) for child in node["children"]]
    return node | read


def predict(request, model):
    tree = read_tree(request["tree"])
    return {"predictions": [model.predict(tree, query) for query in model.queries]}


def gain_ratio(request):
    branches = [numbers(branch) for branch in request["branches"]]
    measures = ("conditional_entropy", "gain", "split_information", "gain_ratio")
    return {name: getattr(common, name)(branches) for name in measures}


def cost_scores(model):
    scores = model.scores(model.rows, set())
    shown = []
    for split, g, t, m, f in scores:
        c = split.column
        fields = {"average_gain": g, "test_cost": t, "cost_ratio": m, "objective": f}
        fields["total_test_cost"] = model.cost[c] + model.wait[c] / model.resources[c]
        shown.append((split, {**fields, "expected_cost": model.split_cost(split)}))
    return shown, scores and model.choose(scores).split


def ratio_scores(model, splits):
    shown = [(split, {"gain_ratio": common.gain_ratio(model.branches(split))}) for split in splits]
    return shown, shown and common.best_score(shown, lambda pair: pair[1]["gain_ratio"])[0]


def c45_scores(model):
    scores = model.scores(model.rows)
    winner = model.choose(scores)
    shown = [(s.split, {"gain": s.gain, "gain_ratio": s.ratio}) for s in scores]
    return shown, winner and winner.split


def scores(request, model):
    shown, chosen = {
        "cost-sensitive": cost_scores,
        "case-based": lambda m: ratio_scores(m, common.plain_splits(m, m.rows, m.columns)),
        "uncertain": lambda m: ratio_scores(m, m.candidates(m.rows)),
        "c45": c45_scores,
    }[request["method"]](model)
    return {
        "candidates": [model.test(split) | fields for split, fields in shown],
        "chosen": model.names[chosen.column] if chosen else None,
    }


def prune(request):
    params, counts = request.get("params", {}), numbers(request["counts"])
    totals = numbers(request.get("totals") or [request["total"]] * len(counts))
    if request["method"] == "uncertain":
        return {"stop": uncertain.stop_reason(params, counts, totals)}
    costs = numbers([request["cost_ratio"], request["test_cost"]])
    total, classes = number(request.get("total")) or sum(totals), sum(map(bool, totals))
    return {"stop": cost_sensitive.stop_reason(params, counts, total, classes, *costs)}


def segments(request, model):
    cuts = model.segment_cuts(model.rows, 0)
    masses = model.branches(model.divide(model.rows, 0, cuts))
    return {
        "cuts": cuts,
        "cardinalities": masses,
        "probability_sums": list(map(sum, masses)),
        "leaders": [model.classes[uncertain.leader(each, model.totals)] for each in masses],
        "merged_cuts": model.merged_cuts(model.rows, 0),
    }


def select_features(request, model):
    def names(columns):
        return [model.names[column] for column in sorted(columns)]

    selected, rounds = model.select()
    ranking = model.ranking().items()
    return {
        "ranking": [{"attribute": model.names[c], "gain_ratio": ratio} for c, ratio in ranking],
        "rounds": [{"features": names(f), "accuracy": a, "kept": kept} for f, a, kept in rounds],
        "selected": names(selected),
    }


def weights(request, model):
    found = model.weights(model.rows, model.columns)
    return {"weights": {model.names[column]: weight for column, weight in found.items()}}


def distances(request, model):
    given = {model.names.index(name): number(w) for name, w in request["weights"].items()}
    query = model.read(request["query"])
    return {"powers": [model.power(given, query, row) for row in model.rows]}


def vote(request):
    neighbours = [(entry["label"], number(entry["power"])) for entry in request["neighbours"]]
    return {"label": case_based.vote(request.get("params", {}), neighbours)}


def estimate(request):
    confidence = request.get("params", {}).get("confidence", "1/4")
    return {"estimate": c45.estimate(*numbers([request["weight"], request["errors"], confidence]))}


STEPS = {
    "fit": fit,
    "predict": predict,
    "entropy": lambda request: {"entropy": common.entropy(numbers(request["counts"]))},
    "gain-ratio": gain_ratio,
    "shares": lambda request: {"shares": common.shares(numbers(request["weights"]))},
    "scores": scores,
    "prune": prune,
    "segments": segments,
    "select-features": select_features,
    "weights": weights,
    "distances": distances,
    "vote": vote,
    "estimate": estimate,
}
