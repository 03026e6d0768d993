"""Writing the parts of an answer."""

from collections.abc import Iterable
from typing import Any

from refimpl.core.numerals import write_number
from refimpl.core.schema import Schema
from refimpl.core.tree import Node
from refimpl.exact import Number
from refimpl.methods import AnyModel
from refimpl.protocol.methods import about

Answer = dict[str, Any]


def write_numbers(numbers: Iterable[Number]) -> list[str]:
    """Numbers as the protocol's strings."""
    return list(map(write_number, numbers))


def write_node(node: Node, schema: Schema) -> Answer:
    """A node and all below it."""
    counts = write_numbers(node.counts)
    if node.split is None:
        return {"counts": counts, "label": schema.classes[node.label], "stop": node.stop}
    answer: Answer = {"counts": counts, "attribute": schema.names[node.split.attribute]}
    if node.split.cuts is not None:
        answer["cuts"] = write_numbers(node.split.cuts)
    answer["children"] = [child and write_node(child, schema) for child in node.children]
    return answer


def write_prediction(method: str, prediction: Any) -> Answer:
    """A prediction, with its method's own fields."""
    return {"label": prediction.label, **about(method).details(prediction)}


def write_fit(model: AnyModel, predictions: Iterable[Any] = ()) -> Answer:
    """The answer to a `fit` request."""
    answer: Answer = {"tree": write_node(model.tree, model.schema)}
    if (selected := getattr(model, "selected", None)) is not None:
        answer["selected"] = selected
    answer["predictions"] = [write_prediction(model.method, each) for each in predictions]
    return answer
