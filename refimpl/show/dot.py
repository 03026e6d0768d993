"""The tree in Graphviz's DOT language."""

from html import escape
from textwrap import wrap

from refimpl.methods import AnyModel
from refimpl.show.colours import colour, stripes
from refimpl.show.outline import entry
from refimpl.show.places import Place, Places, descendants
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


def to_dot(model: AnyModel) -> str:
    """The model's tree. Its nodes have the numbers that `explain` gives them."""
    places = Places(model)
    lines = [
        "digraph tree {",
        "  graph [ordering=out, nodesep=0.2, ranksep=0.35];",
        '  node [shape=box, fontname="Helvetica", fontsize=11, margin="0.08,0.04"];',
        '  edge [fontname="Helvetica", fontsize=11, arrowsize=0.6, color="#6e7781"];',
    ]
    for place in descendants(places.root):
        name, (kind, branch, *words) = places.name(place.node), entry(model, place)
        border = "#6e7781" if kind == "split" else colour(place.node.label)
        style = f'style="{_STYLES[kind]}", color="{border}", penwidth={1 if kind == "split" else 2}'
        lines.append(f"  {name} [{style}, label=<{_table(place, *words)}>];")
        if place.path:
            parent = places.name(place.path[-1][0])
            lines.append(f"  {parent} -> {name} [label=< {_text(branch)} >];")
    return "\n".join([*lines, "}"])


def _table(place: Place, title: str, counts: str, remark: str) -> str:
    parts = [(fill, round(part)) for fill, part in stripes(place.counts, _BAR) if round(part)]
    size = f'width="{sum(part for _, part in parts)}" height="6" fixedsize="true"'
    bar = "".join(
        f'<td bgcolor="{fill}" width="{part}" height="6" fixedsize="true"></td>'
        for fill, part in parts
    )
    cells = [
        f"<b>{_text(title)}</b>",
        bar and f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{bar}</tr></table>',
        _text(counts),
        remark and f"<i>{_text(remark)}</i>",
    ]
    rows = "".join(f"<tr><td>{cell}</td></tr>" for cell in cells if cell)
    return f'<table border="0" cellspacing="0">{rows}</table>'


def _text(words: str) -> str:
    """Users' words for an HTML-like label, in which a backslash too has a meaning."""
    lines = wrap(printable(words), _LINE) or ["\N{NO-BREAK SPACE}"]
    return "<br/>".join(escape(line).replace("\\", "\\\\") for line in lines)
