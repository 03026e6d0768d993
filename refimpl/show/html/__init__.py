"""The derivation as one HTML page that needs nothing else: a click on a node opens its part."""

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
from refimpl.show.places import all_children, descendants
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
    names, values = teacher.node_names, None if query is None else read_query(model, query)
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
    key = " ".join(
        f'<span><i style="background:{colour(label)}"></i> {safe(each)}</span>'
        for label, each in enumerate(model.schema.classes)
    )
    depths = [len(path) for each, path in teacher.places.kept if each.split is None]
    size = f"{counted(len(teacher.places.kept), 'node')}, {counted(len(depths), 'leaf', 'leaves')}"
    facts = [name, counted(int(model.tree.weight), "row"), f"{size}, depth {max(depths)}"]
    heading, about = safe(teacher.method.title), safe(" · ".join(filter(None, facts)))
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
        f'<aside id="tree" aria-label="The tree"><p>{key}</p>',
        f"<button hidden>Unfold all</button>{tree}<p>{' '.join(outline.notes())}</p></aside>",
        "<main>",
        *sections,
        "</main></body></html>",
    ]
    return "\n".join(lines)
