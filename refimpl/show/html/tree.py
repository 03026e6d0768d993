"""A tree as nested `details` elements, of which the top levels and a query's way are unfolded."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from refimpl.core.tree import Node
from refimpl.show.colours import colour, stripes
from refimpl.show.outline import Item
from refimpl.show.svg.canvas import safe

MOST_ROWS = 14
"""Whole levels are unfolded while they fit in so many rows; the root's branches always are."""


def tree_html(
    root: Item, name: Callable[[Node], str], link: Callable[..., str], ids: bool = False
) -> str:
    """Each node is a row that links to its section. With `ids`, node 5's row is `at-5`."""

    def element(item: Item, levels: int) -> tuple[str, int]:
        parts = [element(child, levels - 1) for child in item.below]
        number, count = name(item.node), sum(size for _, size in parts)
        more = f"<em> · {count:,} below</em>" * bool(count)
        words = (
            f'<i style="background:{_bar(item)}"></i><span>{safe(item.lead)}<b>{safe(item.title)}'
            f"</b> <small>{safe(item.about)}{more}</small></span><small>{number}</small>"
        )
        marks = f' class="{item.kind}{" reached" * item.reached}"' + f' id="at-{number}"' * ids
        below = (
            f"<details{' open' * (levels > 0 or item.reached)}>"
            f'<summary aria-label="The branches of node {number}"></summary>'
            f"{''.join(html for html, _ in parts)}</details>"
        )
        return f"<div>{link(number, words, marks)}{below if parts else ''}</div>\n", count + 1

    levels, level, rows = 1, root.below, 1 + len(root.below)
    while level := [child for item in level for child in item.below]:
        levels += (rows := rows + len(level)) <= MOST_ROWS
    return f'<div class="tree">{element(root, levels)[0]}</div>'


def classes_html(classes: Sequence[str]) -> str:
    """The key to the bars' colours."""
    return " ".join(
        f'<span><i style="background:{colour(label)}"></i> {safe(name)}</span>'
        for label, name in enumerate(classes)
    )


def _bar(item: Item) -> str:
    parts = stripes(item.node.counts, 100)
    ends = zip(parts, accumulate(part for _, part in parts), strict=True)
    stops = ",".join(f"{fill} 0 {end:.0f}%" for (fill, _), end in ends)
    return f"linear-gradient(90deg,{stops})" if stops else "var(--rule)"
