"""An explanation's sections as plain HTML elements, and a tree as nested `details`."""

from collections.abc import Container, Iterable
from itertools import accumulate

from refimpl.show.colours import stripes
from refimpl.show.explain.document import Block, Grid, Heading, NodeName, Rule, Section, Verdict
from refimpl.show.outline import Item
from refimpl.show.svg.canvas import safe

MOST_ROWS = 14
"""Whole levels are unfolded while they fit in so many rows; the root's branches always are."""


class Page:
    """Writes the sections of a page. Only the nodes that are `included` in it are linked to."""

    def __init__(self, included: Container[str]) -> None:
        self.included = included

    def section(self, target: str, section: Section, onward: Iterable[tuple[str, str]] = ()) -> str:
        """Its content is in a `noscript`, which a browser with scripts skips until it is opened."""
        title, blocks, way = section
        parts = [f"<h2>{safe(title)}</h2>"]
        if way:
            steps = " › ".join(self._link(name, safe(words)) for name, words in way)
            up = "".join(self._link(name, f"↑ Up to node {name}") for name, _ in way[-2:-1])
            parts.append(f'<p class="way">{steps}</p><nav>{up}</nav>')
        down = "".join(self._link(name, safe(f"↓ {name}: {words}")) for name, words in onward)
        body = "\n".join([*parts, *map(self._element, blocks), f"<nav>{down}</nav>"])
        return f'<section id="{target}" tabindex="-1"><noscript>{body}</noscript></section>'

    def tree(self, root: Item, ids: bool = False) -> str:
        """The top levels and a query's way are unfolded. With `ids`, node 5's row is `at-5`."""
        depths = sorted(item.depth for item in root.walk())
        folded = max(root.depth + 1, depths[MOST_ROWS] - 1 if depths[MOST_ROWS:] else depths[-1])

        def element(item: Item) -> tuple[str, int]:
            parts = list(map(element, item.below))
            count = sum(size for _, size in parts)
            more = f"<em> · {count:,} below</em>" * bool(count)
            words = (
                f'<i style="background:{_bar(item)}"></i><span>{safe(item.lead)}'
                f"<b>{safe(item.title)}</b> <small>{safe(item.about)}{more}</small></span>"
                f"<small>{item.name}</small>"
            )
            marks = ' class="reached"' * item.reached + f' id="at-{item.name}"' * ids
            below = (
                f"<details{' open' * (item.depth < folded or item.reached)}>"
                f'<summary aria-label="The branches of node {item.name}"></summary>'
                f"{''.join(html for html, _ in parts)}</details>"
            )
            row = self._link(item.name, words, marks)
            return f"<div>{row}{below if parts else ''}</div>\n", count + 1

        return f'<div class="tree">{element(root)[0]}</div>'

    def _link(self, name: str, html: str, attributes: str = "") -> str:
        target = f' href="#node-{name}"' * (name in self.included)
        return f"<a{target}{attributes}>{html}</a>"

    def _element(self, block: Block) -> str:
        match block:
            case Heading():
                return f"<h3>{safe(block)}</h3>"
            case Verdict():
                return f'<p class="verdict">{safe(block)}</p>'
            case str():
                return f"<p>{safe(block)}</p>"
            case Rule(text, whose):
                badge = f'<span data-standing="{safe(whose)}">{safe(whose)}</span>'
                return f"<p>{safe(text)} {badge}</p>"
            case Item():
                return self.tree(block)
            case Grid():
                return f"<figure>{self._table(block)}</figure>" if block.rows else ""
        return f"<figure>{block()}</figure>"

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
        return self._link(cell, cell) if isinstance(cell, NodeName) else safe(cell)


def _bar(item: Item) -> str:
    parts = stripes(item.node.counts, 100)
    ends = zip(parts, accumulate(part for _, part in parts), strict=True)
    stops = ",".join(f"{fill} 0 {end:.0f}%" for (fill, _), end in ends)
    return f"linear-gradient(90deg,{stops})" if stops else "var(--rule)"
