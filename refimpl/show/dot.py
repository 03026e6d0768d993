"""The tree in Graphviz's DOT language."""

from html import escape
from textwrap import wrap

from refimpl.methods import AnyModel
from refimpl.show.colours import colour, stripes
from refimpl.show.outline import Item, Outline
from refimpl.show.places import Places
from refimpl.show.terminal import printable

_STYLES = {
    "split": "solid",
    "leaf": "rounded",
    "pruned": "rounded,dashed",
    "blank": "rounded,dotted",
}
_BAR = 80
_LINE = 40
"""A longer label is broken into lines of this many characters."""


def to_dot(model: AnyModel, empty: bool = False) -> str:
    """The model's tree. Its nodes have the numbers that `explain` gives them."""
    name, outline = Places(model).name, Outline(model, empty, short=True)
    lines = [
        "digraph tree {",
        "  graph [ordering=out, nodesep=0.2, ranksep=0.35];",
        '  node [shape=box, fontname="Helvetica", fontsize=11, margin="0.08,0.04"];',
        '  edge [fontname="Helvetica", fontsize=11, arrowsize=0.6, color="#6e7781"];',
    ]
    for item in outline.tree(outline.root).walk():
        border, pen = ("#6e7781", 1) if item.kind == "split" else (colour(item.node.label), 2)
        style = f'style="{_STYLES[item.kind]}", color="{border}", penwidth={pen}'
        lines.append(f"  {name(item.node)} [{style}, label=<{_table(item)}>];")
        for child in item.below:
            edge = f"{name(item.node)} -> {name(child.node)}"
            lines.append(f"  {edge} [label=< {_text(child.branch)} >];")
    if notes := "<br/>".join(map(_text, outline.notes())):
        lines.append(f'  graph [fontname="Helvetica", fontsize=10, label=<{notes}>];')
    return "\n".join([*lines, "}"])


def _table(item: Item) -> str:
    parts = [(fill, round(part)) for fill, part in stripes(item.node.counts, _BAR) if round(part)]
    size = f'width="{sum(part for _, part in parts)}" height="6" fixedsize="true"'
    bar = "".join(
        f'<td bgcolor="{fill}" width="{part}" height="6" fixedsize="true"></td>'
        for fill, part in parts
    )
    cells = [
        f"<b>{_text(item.title)}</b>",
        bar and f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{bar}</tr></table>',
        _text(", ".join(item.counts)),
        *(f"<i>{_text(remark)}</i>" for remark in item.remarks),
    ]
    rows = "".join(f"<tr><td>{cell}</td></tr>" for cell in cells if cell)
    return f'<table border="0" cellspacing="0">{rows}</table>'


def _text(words: str) -> str:
    """Users' words for an HTML-like label, in which a backslash too has a meaning."""
    lines = wrap(printable(words), _LINE) or ["\N{NO-BREAK SPACE}"]
    return "<br/>".join(escape(line).replace("\\", "\\\\") for line in lines)
