"""The tree in Graphviz's DOT language."""

from html import escape
from textwrap import wrap

from refimpl.methods import AnyModel
from refimpl.show.colours import colour
from refimpl.show.outline import Outline
from refimpl.show.places import Places
from refimpl.show.terminal import printable

_STYLES = {
    "split": "solid",
    "leaf": "rounded",
    "pruned": "rounded,dashed",
    "blank": "rounded,dotted",
}
_LINE = 40
"""A longer label is broken into lines of this many characters."""


def to_dot(model: AnyModel, empty: bool = False) -> str:
    """The model's tree. Its nodes have the numbers that `explain` gives them."""
    outline = Outline(model, empty, short=True, names=Places(model).names)
    lines = [
        "digraph tree {",
        "  graph [ordering=out, nodesep=0.2, ranksep=0.35];",
        '  node [shape=box, fontname="Helvetica", fontsize=11, margin="0.08,0.04"];',
        '  edge [fontname="Helvetica", fontsize=11, arrowsize=0.6, color="#6e7781"];',
    ]
    for item in outline.tree(outline.root).walk():
        border, pen = ("#6e7781", 1) if item.kind == "split" else (colour(item.node.label), 2)
        style = f'style="{_STYLES[item.kind]}", color="{border}", penwidth={pen}'
        words = [f"<b>{_text(item.title)}</b>", *map(_text, [item.counts, *item.remarks])]
        lines.append(f"  {item.name} [{style}, label=<{'<br/>'.join(words)}>];")
        lines += [f"  {item.name} -> {c.name} [label=< {_text(c.branch)} >];" for c in item.below]
    if notes := "<br/>".join(map(_text, outline.notes())):
        lines.append(f'  graph [fontname="Helvetica", fontsize=10, label=<{notes}>];')
    return "\n".join([*lines, "}"])


def _text(words: str) -> str:
    """Users' words for an HTML-like label, in which a backslash too has a meaning."""
    lines = wrap(printable(words), _LINE) or ["\N{NO-BREAK SPACE}"]
    return "<br/>".join(escape(line).replace("\\", "\\\\") for line in lines)
