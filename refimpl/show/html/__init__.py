"""The derivation as one HTML page that needs nothing else: a click on a node opens its part."""

from collections.abc import Sequence
from importlib.resources import files

from refimpl.core.errors import counted
from refimpl.core.schema import Query
from refimpl.methods import AnyModel
from refimpl.read.queries import read_query
from refimpl.show.colours import colour
from refimpl.show.explain.derivation import extent, overview, query_section
from refimpl.show.explain.document import Section
from refimpl.show.explain.nodes import node_section
from refimpl.show.html.blocks import Page
from refimpl.show.outline import Outline
from refimpl.show.places import Places, all_children, descendants
from refimpl.show.svg.canvas import safe
from refimpl.show.words import conditions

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
    teacher, top, levels = extent(model, node, depth)
    values = None if query is None else read_query(model, query)
    names = teacher.places.names
    shown = {names[place.node]: place for place in descendants(top, levels, all_children)}
    page, outline = Page(shown), Outline(model, short=True, query=values, names=names)
    tree = page.tree(outline.tree(top, levels), ids=True)

    tabs = {} if values is None else {"query": query_section(teacher, values)}
    tabs["overview"] = Section("Overview", [*overview(teacher)])
    sections = [page.section(target, section) for target, section in tabs.items()]
    for number, place in shown.items():
        onward = [(names[n], conditions(model.schema, p[-1:])[0]) for n, p in all_children(place)]
        sections.append(page.section(f"node-{number}", node_section(teacher, place), onward))

    targets = [*tabs, f"node-{names[top.node]}"]
    start = targets[-1 if node is not None and query is None else 0]
    links = "".join(f'<a href="#{each}">{each.replace("-", " ").title()}</a>' for each in targets)
    heading, about = safe(teacher.method.title), safe(_size(teacher.places, name))
    style, script = (files(__package__).joinpath(f"report.{each}") for each in ("css", "js"))
    lines = [
        "<!doctype html>",
        '<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<title>{safe(name and f"{name}: ")}{heading}</title><link rel="icon" href="data:,">',
        f"<style>\n{style.read_text('utf-8')}</style>",
        f"<script>\n{script.read_text('utf-8')}</script>",
        f'</head><body data-start="{start}">',
        f"<header><h1>{heading}</h1><nav>{links}</nav><p>{about}</p></header>",
        f'<aside id="tree" aria-label="The tree"><p>{_key(model.schema.classes)}</p>',
        f"<button hidden>Unfold all</button>{tree}<p>{' '.join(outline.notes())}</p></aside>",
        "<main>",
        *sections,
        "</main></body></html>",
    ]
    return "\n".join(lines)


def _size(places: Places, name: str) -> str:
    """The data's name, and how large it and the tree are."""
    depths = [len(path) for node, path in places.kept if node.split is None]
    rows = counted(int(places.kept[0].node.weight), "row")
    nodes, leaves = counted(len(places.kept), "node"), counted(len(depths), "leaf", "leaves")
    return " · ".join(filter(None, [name, rows, f"{nodes}, {leaves}, depth {max(depths)}"]))


def _key(classes: Sequence[str]) -> str:
    """The key to the bars' colours."""
    return " ".join(
        f'<span><i style="background:{colour(label)}"></i> {safe(name)}</span>'
        for label, name in enumerate(classes)
    )
