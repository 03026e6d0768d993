"""The derivation as one HTML page that needs nothing else: a click on a node opens its part."""

from collections.abc import Iterable
from importlib.resources import files

from refimpl.core.schema import Query
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.explain.derivation import extent, overview, query_section
from refimpl.show.explain.document import Section
from refimpl.show.explain.nodes import node_section
from refimpl.show.explain.teacher import teacher_of
from refimpl.show.html.blocks import Page
from refimpl.show.html.tree import classes_html, tree_html
from refimpl.show.outline import Outline
from refimpl.show.places import Place, Places, all_children, descendants, require_record
from refimpl.show.svg.canvas import safe
from refimpl.show.words import conditions, counted

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def to_html(
    model: AnyModel,
    node: int | str | None = None,
    depth: int | None = None,
    query: Query | None = None,
    name: str = "",
) -> str:
    """The report on a fitted model. `node` and `depth` limit it as they do `explain`.

    With a `query`, the page opens on that prediction, and marks its way through the tree. `name` is
    what the page calls the data.
    """
    require_record(model)
    teacher = teacher_of(model, whole=node is not None and not depth)
    places = teacher.places
    top, levels = extent(places, node, depth)
    values = None if query is None else read_query(model, query)
    shown = {places.name(place.node): place for place in descendants(top, levels, all_children)}
    page, outline = Page(set(shown)), Outline(model, short=True, query=values)
    tree = tree_html(outline.tree(top, levels), places.name, page.link, ids=True)
    tabs = {"overview": Section("Overview", [*overview(teacher)])}
    if values is not None:
        tabs = {"query": query_section(teacher, values), **tabs}
    sections = [page.section(target, section) for target, section in tabs.items()]
    for number, place in shown.items():
        onward = _onward(model, places, place, page)
        sections.append(page.section(f"node-{number}", node_section(teacher, place), onward))
    first = f"node-{places.name(top.node)}"
    start = first if node is not None and query is None else next(iter(tabs))
    links = [(each, each.title()) for each in tabs] + [(first, f"Node {places.name(top.node)}")]
    heading, here = safe(outline.title), files(__package__)
    lines = [
        "<!doctype html>",
        '<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<title>{safe(name and f"{name}: ")}{heading}</title><link rel="icon" href="data:,">',
        f"<style>\n{here.joinpath('report.css').read_text('utf-8')}</style>",
        f"<script>\n{here.joinpath('report.js').read_text('utf-8')}</script>",
        f'</head><body data-start="{start}">',
        f"<header><h1>{heading}</h1>{_nav(links)}<p>{safe(_size(model, name))}</p></header>",
        f'<aside id="tree" aria-label="The tree"><p>{classes_html(model.schema.classes)}</p>',
        f"<button hidden>Unfold all</button>{tree}<p>{' '.join(outline.notes())}</p></aside>",
        "<main>",
        *sections,
        "</main></body></html>",
    ]
    return "\n".join(lines)


def _size(model: AnyModel, name: str) -> str:
    """The data's name, and how large it and the tree are."""
    depths = [len(path) for node, path in descendants(Place(model.tree)) if node.split is None]
    nodes = counted(len(list(model.tree.walk())), "node")
    tree = f"{nodes}, {counted(len(depths), 'leaf', 'leaves')}, depth {max(depths)}"
    return " · ".join(filter(None, [name, counted(int(model.tree.weight), "row"), tree]))


def _onward(model: AnyModel, places: Places, place: Place, page: Page) -> str:
    """The ways on from a node: down its branches, and into those that pruning removed."""
    return _nav(
        (f"node-{name}", f"↓ {name}: {conditions(model.schema, path[-1:])[0]}")
        for node, path in all_children(place)
        if (name := places.name(node)) in page.included
    )


def _nav(links: Iterable[tuple[str, str]]) -> str:
    anchors = "".join(f'<a href="#{target}">{safe(words)}</a>' for target, words in links)
    return anchors and f"<nav>{anchors}</nav>"
