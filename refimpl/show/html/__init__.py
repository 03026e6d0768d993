"""The derivation as one HTML page that needs nothing else: a click on a node opens its part."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

from refimpl.core.schema import Query
from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.show.explain.derivation import explained, extent, introduction
from refimpl.show.explain.document import Section
from refimpl.show.explain.nodes import node_section
from refimpl.show.explain.queries import query_section, visited
from refimpl.show.html.blocks import blocks_html
from refimpl.show.outline import place_text, title
from refimpl.show.places import Place, Places, branches, removed_branches, require_record
from refimpl.show.svg.canvas import safe
from refimpl.show.svg.cards import anchor
from refimpl.show.svg.tree import draw_tree

__all__ = ["blocks_html", "to_html"]

_TREE_WIDTH = 720
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def to_html(
    model: AnyModel,
    node: int | str | None = None,
    depth: int | None = None,
    query: Query | None = None,
) -> str:
    """The report on a fitted model. `node` and `depth` limit it as they do `explain`.

    With a `query`, the page opens on that prediction, and marks its way through the tree.
    """
    require_record(model)
    places = Places(model)
    top, levels = extent(places, node, depth)
    tabs = [("overview", "Overview"), (anchor(places.span(top)), f"Node {places.span(top)}")]
    sections = [_section("overview", Section("Overview", introduction(model)))]
    shown = list(explained(top, levels))
    included = {place.node for place in shown}
    for place in shown:
        links = _links(model, places, place, included)
        section = node_section(model, places, place, node is not None and levels == 0)
        sections.append(_section(anchor(places.span(place)), section, links))
    if query is not None:
        values = model.schema.read_query(query)
        way = visited(model.predict_values(values))
        lit = [anchor(places.span(place)) for place in shown if way.intersection(place.nodes)]
        sections.insert(
            0, _section("query", query_section(model, places, values, "Query"), lit=lit)
        )
        tabs.insert(0, ("query", "Query"))
    start = "query" if query is not None else tabs[0 if node is None else 1][0]
    heading, here = safe(title(model)), files(__package__)
    lines = [
        "<!doctype html>",
        '<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<title>{heading}</title><link rel="icon" href="data:,">',
        f"<style>\n{here.joinpath('report.css').read_text('utf-8')}</style>",
        f"<script>\n{here.joinpath('report.js').read_text('utf-8')}</script>",
        f'</head><body data-start="{start}">',
        f"<header><h1>{heading}</h1>{_nav(tabs)}<p>Click a node for its derivation.</p></header>",
        f'<div id="tree">{draw_tree(model, top, _TREE_WIDTH, levels, places)}</div>',
        "<main>",
        *sections,
        "</main></body></html>",
    ]
    return "\n".join(lines)


def _links(
    model: AnyModel, places: Places, place: Place, included: set[Node]
) -> list[tuple[str, str]]:
    """The ways on from a node: down its branches, and into those that pruning removed."""
    return [
        (anchor(name := places.span(child)), f"{name}: {place_text(model.schema, child)}{note}")
        for children, note in ((branches(place), ""), (removed_branches(place), " (removed)"))
        for child in children
        if child.node in included
    ]


def _nav(links: Iterable[tuple[str, str]]) -> str:
    anchors = "".join(f'<a href="#{target}">{safe(words)}</a>' for target, words in links)
    return anchors and f"<nav>{anchors}</nav>"


def _section(
    name: str, section: Section, links: Iterable[tuple[str, str]] = (), lit: Sequence[str] = ()
) -> str:
    """Its content is in a `noscript`, which a browser with scripts skips until it is opened."""
    marks = f' data-lit="{" ".join(lit)}"' if lit else ""
    body = f"<h2>{safe(section.title)}</h2>\n{blocks_html(section.blocks)}{_nav(links)}"
    return f'<section id="{name}"{marks}><noscript>{body}</noscript></section>'
