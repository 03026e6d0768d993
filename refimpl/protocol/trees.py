"""A tree that a request gives, checked against its schema."""

from fractions import Fraction
from itertools import pairwise

from refimpl.core.errors import InvalidData, LimitExceeded, quoted, within
from refimpl.core.information import majority, totals
from refimpl.core.limits import MAX_DEPTH
from refimpl.core.numerals import read_number
from refimpl.core.schema import Schema
from refimpl.core.tree import Node, Split
from refimpl.protocol.fields import amounts, read_counts
from refimpl.protocol.methods import Shape
from refimpl.protocol.requests import Request, expect, field, only_fields

_WRITTEN_ERROR = Fraction(1, 10**9)
"""Long counts are written rounded, so children add up to their parent only this closely."""


def read_tree(request: Request, schema: Schema, shape: Shape) -> Node:
    """The `tree`."""
    root = field(request, "tree", dict)
    return _read_node(root, schema, shape, majority(read_counts(root, "counts")), 0)


def _read_node(given: object, schema: Schema, shape: Shape, parent_label: int, depth: int) -> Node:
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
        return Node(counts, stated if shape.stated_labels else label, stop=field(node, "stop", str))

    split, branches = _read_split(node, schema, shape)
    below = field(node, "children", list)
    if len(below) != branches:
        name = quoted(node["attribute"])
        raise InvalidData(f"a split on {name} must have {branches} children, not {len(below)}")
    children = [_read_node(child, schema, shape, label, depth + 1) for child in below]
    added = totals([child.counts for child in children])
    gap = sum(max(a - b, b - a) for a, b in zip(counts, added, strict=False))
    if not any(added) or gap > _WRITTEN_ERROR * sum(counts):
        raise InvalidData("a split's 'counts' must be the sum of its children's, and not all 0")
    return Node(counts, label, split=split, children=children)


def _read_split(node: Request, schema: Schema, shape: Shape) -> tuple[Split, int]:
    """A node's question, and the number of children that goes with it."""
    attribute = _position(field(node, "attribute", str), schema.names, "attribute")
    name, kind, values = schema.attributes[attribute]
    blank = shape.blank_branch
    if kind == "nominal":
        only_fields(node, ("counts", "attribute", "children"))
        return Split(attribute), len(values) + blank
    only_fields(node, ("counts", "attribute", "cuts", "children"))
    cuts = tuple(within("'cuts'", read_number, cut, data=True) for cut in field(node, "cuts", list))
    if not cuts or any(a >= b for a, b in pairwise(cuts)):
        raise InvalidData(f"a split on {quoted(name)} needs 'cuts' in ascending order")
    if len(cuts) > 1 and not shape.many_cuts:
        raise InvalidData(f"a split on {quoted(name)} has one cut in this method")
    return Split(attribute, cuts), len(cuts) + 1 + blank


def _position(name: str, names: tuple[str, ...], what: str) -> int:
    InvalidData.unless_among(name, names, f"the tree has the unknown {what}")
    return names.index(name)
