"""The rule that decided where two answers first differ.

This is the weakest evidence, since that rule is often only downstream of the broken one.
"""

from itertools import pairwise
from typing import Any

from refimpl.conformance.cases import rules
from refimpl.conformance.compare import Difference, first_difference, is_split
from refimpl.conformance.outcomes import Outcome
from refimpl.conformance.reference import Reference
from refimpl.core.tree import Node
from refimpl.protocol import solve
from refimpl.protocol.requests import fit_request

DECIDERS = {
    "selected": ["accuracy"],
    "counts": ["fractional-rows", "blank-branch"],
    "attribute": ["objective", "largest-ratio"],
    "cuts": ["threshold", "cut", "best-cut"],
    "children": ["extra-branch", "non-empty-branches", "segments", "nominal-split"],
    "label": ["pruned-label", "leaf-label", "tie.class"],
    "weights": ["weights"],
    "neighbours": ["distance"],
    "test_cost": ["predict-cost"],
    "prediction": ["vote", "predict"],
}
"""By symptom, the names of the rules behind it. The first that the method has is taken."""


def symptom(difference: Difference) -> str:
    """What kind of difference it is: a field, or how the two trees end, as in "support|split"."""
    place, expected, actual = difference
    if place[:1] == ("predictions",) and difference.field in ("label", "probabilities"):
        return "prediction"
    if place[:1] != ("tree",):
        return difference.field
    if difference.field == "stop":
        return f"{expected}|{actual}"
    if isinstance(expected, dict) and isinstance(actual, dict):
        return "|".join("split" if is_split(n) else str(n.get("stop")) for n in (expected, actual))
    return difference.field


def deciding_rule(failure: Outcome, reference: Reference) -> str:
    """The rule's id. A single step, which has no record to go by, has its case's own."""
    assert failure.difference is not None
    kind, (model, node) = symptom(failure.difference), fitted(failure, reference)
    if model is None:
        return failure.case.rules[0]
    stops = [f"stop.{stop}" for stop in reversed(kind.split("|"))]
    names = DECIDERS.get(kind, [*stops, "stop.support", "stop.pruned", "stop.few-cases"])
    if kind == "attribute" and node and (choice := node.why.choice):
        tied = [model.schema.names[score.split.attribute] for score in choice.rounds[-1].best]
        names = ["tie.attribute"] if failure.difference.actual in tied else names
    ids = [f"{owner}.{name}" for name in names for owner in (model.method, "shared")]
    return next(each for each in ids if each in rules())


def fitted(failure: Outcome, reference: Reference) -> tuple[Any, Node | None]:
    """The model behind a `fit` case, if we agree with that, and the node at which they differ."""
    assert failure.difference is not None
    case, place = failure.case, failure.difference.place
    answer = solve(case.request, reading=reference.readings) if "tree" in case.expected else {}
    if first_difference(case.expected, answer):
        return None, None
    model = fit_request(case.request, reference.readings)
    node = model.tree if place[:1] == ("tree",) else None
    for step, branch in pairwise(place):
        if node and step == "children":
            node = node.children[int(branch)]
    return model, node
