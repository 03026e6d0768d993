"""An explanation's blocks as plain HTML elements."""

from collections.abc import Set

from refimpl.show.explain import document
from refimpl.show.explain.document import Block, Grid, NodeName, Section
from refimpl.show.html.tree import tree_html
from refimpl.show.svg.canvas import safe


class Page:
    """Writes the sections of a page. Only the nodes that are `included` in it are linked to."""

    def __init__(self, included: Set[str]) -> None:
        self.included = included

    def section(self, target: str, section: Section, end: str = "") -> str:
        """Its content is in a `noscript`, which a browser with scripts skips until it is opened."""
        body = "\n".join([f"<h2>{safe(section.title)}</h2>", *map(self._element, section.blocks)])
        return f'<section id="{target}" tabindex="-1"><noscript>{body}{end}</noscript></section>'

    def link(self, name: str, html: str, attributes: str = "") -> str:
        """A link to a node's section."""
        target = f' href="#node-{name}"' * (name in self.included)
        return f"<a{target}{attributes}>{html}</a>"

    def _element(self, block: Block) -> str:
        match block:
            case document.Heading(text):
                return f"<h3>{safe(text)}</h3>"
            case document.Verdict(text):
                return f'<p class="verdict">{safe(text)}</p>'
            case document.Paragraph(text, standing):
                badge = f' <span data-standing="{safe(standing)}">{safe(standing)}</span>'
                return f"<p>{safe(text)}{badge if standing else ''}</p>"
            case document.Way(steps):
                way = " › ".join(self.link(name, safe(words)) for name, words in steps)
                up = self.link(steps[-2][0], f"↑ Up to node {steps[-2][0]}") if steps[1:] else ""
                return f'<p class="way">{way}</p><nav>{up}</nav>'
            case document.Tree(root, name):
                return tree_html(root, name, self.link)
            case document.Picture(draw):
                return f"<figure>{draw()}</figure>"
        return f"<figure>{self._table(block)}</figure>" if block.rows else ""

    def _table(self, grid: Grid) -> str:
        header = "".join(f"<th>{safe(cell)}</th>" for cell in grid.header)
        rows = "".join(
            ('<tr class="winner">' if position == grid.marked else "<tr>")
            + "".join([f"<td>{self._cell(cell)}</td>" for cell in row])
            + "</tr>"
            for position, row in enumerate(grid.rows)
        )
        key = grid.key and f"<figcaption>{safe(grid.key)}</figcaption>"
        return f"{key}<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"

    def _cell(self, cell: str) -> str:
        return self.link(cell, cell) if isinstance(cell, NodeName) else safe(cell)
