"""The tree as text: one line for each node, its counts and remarks in columns beside it."""

from collections.abc import Iterator

from refimpl.formats.outline import Branch, branches, cost_text, counts_text, stop_text
from refimpl.formats.terminal import pad, printable, width
from refimpl.methods import AnyModel

_WIDEST = (72, 40)
"""How far the first two columns are padded at most, so that one long line does not widen all."""


def to_text(model: AnyModel) -> str:
    """The model's tree."""
    root = Branch("", [model.tree], 0)
    lines = [list(map(printable, line)) for line in _lines(model, root, "", "", frozenset())]
    first, second = (
        max((w for line in lines if (w := width(line[i])) <= widest), default=0)
        for i, widest in enumerate(_WIDEST)
    )
    return "\n".join(f"{pad(a, first)}   {pad(b, second)}   {c}".rstrip() for a, b, c in lines)


def _lines(
    model: AnyModel, branch: Branch, lead: str, indent: str, tested: frozenset[int]
) -> Iterator[tuple[str, str, str]]:
    node, schema = branch.nodes[0], model.schema
    counts = counts_text(branch.counts, schema.classes)
    if node.split is None:
        remark = stop_text(node.stop) if len(branch.nodes) == 1 else f"{len(branch.nodes)} segments"
        yield f"{lead}{branch.text}{' ' * bool(lead)}→ {schema.classes[node.label]}", counts, remark
        return
    question = f"{lead}{branch.text}{': ' * bool(lead)}{schema.names[node.split.attribute]}?"
    yield question, counts, cost_text(model, node, tested)
    below, tested = branches(model, node), tested | {node.split.attribute}
    for child in below:
        fork, rail = ("└─ ", "   ") if child is below[-1] else ("├─ ", "│  ")
        yield from _lines(model, child, indent + fork, indent + rail, tested)
