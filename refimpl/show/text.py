"""The tree as text: a line for each node with columns beside it, or a rule for each leaf."""

from collections.abc import Iterator

from refimpl.methods import AnyModel
from refimpl.show.outline import Item, Outline
from refimpl.show.places import Place, descendants
from refimpl.show.terminal import pad, printable, width
from refimpl.show.words import conditions, counts_text

_SLACK = 40
"""How far past the median line the tree may push the counts, so that a few do not widen all."""
_GAP = "   "


def to_text(model: AnyModel, empty: bool = False) -> str:
    """The model's tree. With `empty`, also the empty leaves that change no label."""
    outline = Outline(model, empty)
    return "\n".join([*tree_lines(outline.tree(outline.root)), *outline.notes()])


def to_rules(model: AnyModel) -> str:
    """The model's tree as rules, one line for each leaf, empty or not."""
    rules, classes = [], model.schema.classes
    for node, path in descendants(Place(model.tree)):
        if node.split is None:
            when = f"if {' and '.join(conditions(model.schema, path))} then" if path else "always"
            rules.append(f"{when} {classes[node.label]} ({counts_text(node.counts, classes)})")
    return "\n".join(map(printable, rules))


def tree_lines(root: Item) -> list[str]:
    """A line for each item, in the order of `root.walk()`."""
    cells = [list(map(printable, row)) for row in _cells(root, "", "")]
    widths = sorted(width(question) for question, _, _ in cells)
    first = max(each for each in widths if each <= widths[len(widths) // 2] + _SLACK)
    second = max((width(counts) for _, counts, remarks in cells if remarks), default=0)
    return [_GAP.join([pad(a, first), pad(b, second), c]).rstrip() for a, b, c in cells]


def _cells(item: Item, lead: str, indent: str) -> Iterator[tuple[str, str, str]]:
    yield f"{lead}{item.lead}{item.title}", item.counts, "; ".join(item.remarks)
    for child in item.below:
        fork, rail = ("└─ ", "   ") if child is item.below[-1] else ("├─ ", "│  ")
        yield from _cells(child, indent + fork, indent + rail)
