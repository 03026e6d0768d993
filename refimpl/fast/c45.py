"""Stand-ins for C4.5's passes over all the rows."""

from typing import Any

from refimpl.core.rows import Attributes, Classes, Rows
from refimpl.core.steps import Function
from refimpl.core.tree import Node
from refimpl.fast.counting import parted
from refimpl.fast.rows import PackedRows


def hits(plain: Function, tree: Node, rows: Rows, attributes: Attributes, classes: Classes) -> Any:
    """The rows go down together. Only one that meets a missing value is predicted on its own."""
    if type(rows) is not PackedRows:
        return plain(tree, rows, attributes, classes)
    right, pending = 0, [(tree, rows)]
    while pending:
        node, here = pending.pop()
        if node.split is None:
            right += here.masses[node.label]
        else:
            *branches, without = parted(here, node.split)
            right += plain(tree, without, attributes, classes)
            pending += zip(node.present, branches, strict=True)
    return right
