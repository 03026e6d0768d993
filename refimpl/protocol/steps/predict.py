"""The step that predicts from a given tree, once that tree is checked against its schema."""

from fractions import Fraction
from itertools import pairwise

from refimpl import methods
from refimpl.core.errors import InvalidData, LimitExceeded, did_you_mean, quoted
from refimpl.core.information import totals
from refimpl.core.limits import MAX_DEPTH
from refimpl.core.schema import Schema
from refimpl.core.tree import Node, Split, majority
from refimpl.cost_sensitive.costs import lay_out
from refimpl.protocol.answers import Answer, write_prediction
from refimpl.protocol.requests import (
    Request,
    expect,
    field,
    only_fields,
    read_queries,
    read_schema,
)
from refimpl.protocol.steps.reading import amounts, number, read_counts, read_params
from refimpl.uncertain.model import allowing_intervals

_WRITTEN_ERROR = Fraction(1, 10**9)
"""Long counts are written rounded, so children add up to their parent only this closely."""


def predict(request: Request) -> Answer:
    """The `predictions` of the `tree` for the `queries`."""
    method, schema, settings = request["method"], read_schema(request), read_params(request)
    if method == "uncertain":
        schema = allowing_intervals(schema)
    elif any(attribute.kind == "uncertain" for attribute in schema.attributes):
        raise InvalidData(f"{quoted(method)} does not take uncertain attributes")
    if method == "cost-sensitive":
        lay_out(settings, schema)  # refuses costs of unknown attributes and classes
    root = field(request, "tree", dict)
    tree = _read_node(root, schema, method, majority(read_counts(root, "counts")), 0)
    model = methods.package(method).Model(schema, settings, tree)
    predictions = map(model.predict_values, read_queries(request, schema))
    return {"predictions": [write_prediction(method, each) for each in predictions]}


def _read_node(given: object, schema: Schema, method: str, parent_label: int, depth: int) -> Node:
    node = expect(given, dict, "each node")
    if depth > MAX_DEPTH:
        raise LimitExceeded(f"the tree passes the depth limit of {MAX_DEPTH}")
    counts = amounts(field(node, "counts", list), "counts")
    if len(counts) != len(schema.classes):
        raise InvalidData("a node's 'counts' must have one count for each class")
    label = majority(counts) if any(counts) else parent_label
    if "children" not in node:
        only_fields(node, ("counts", "label", "stop"))
        stated = _position(field(node, "label", str), schema.classes, "class")
        # The other methods answer with the most probable class, whatever a leaf is called.
        label = stated if method == "cost-sensitive" else label
        return Node(counts, label, stop=field(node, "stop", str))

    split, branches = _read_split(node, schema, method)
    below = field(node, "children", list)
    if len(below) != branches:
        name = quoted(node["attribute"])
        raise InvalidData(f"a split on {name} must have {branches} children, not {len(below)}")
    children = [_read_node(child, schema, method, label, depth + 1) for child in below]
    added = totals([child.counts for child in children])
    gap = sum(max(a - b, b - a) for a, b in zip(counts, added, strict=False))
    if not any(added) or gap > _WRITTEN_ERROR * sum(counts):
        raise InvalidData("a split's 'counts' must be the sum of its children's, and not all 0")
    return Node(counts, label, split=split, children=children)


def _read_split(node: Request, schema: Schema, method: str) -> tuple[Split, int]:
    """A node's question, and the number of children that goes with it."""
    attribute = _position(field(node, "attribute", str), schema.names, "attribute")
    name, kind, values = schema.attributes[attribute]
    blank = method == "cost-sensitive"
    if kind == "nominal":
        only_fields(node, ("counts", "attribute", "children"))
        return Split(attribute), len(values) + blank
    only_fields(node, ("counts", "attribute", "cuts", "children"))
    cuts = tuple(number(cut, "cuts") for cut in field(node, "cuts", list))
    if not cuts or any(a >= b for a, b in pairwise(cuts)):
        raise InvalidData(f"a split on {quoted(name)} needs 'cuts' in ascending order")
    if len(cuts) > 1 and method != "uncertain":
        raise InvalidData(f"a split on {quoted(name)} has one cut in {quoted(method)}")
    return Split(attribute, cuts), len(cuts) + 1 + blank


def _position(name: str, names: tuple[str, ...], what: str) -> int:
    if name not in names:
        raise InvalidData(
            f"the tree has the unknown {what} {quoted(name)}{did_you_mean(name, names)}"
        )
    return names.index(name)
