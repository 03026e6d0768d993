"""An explanation's blocks as plain HTML elements."""

from collections.abc import Iterable

from refimpl.show.explain.document import Block, Grid, Heading, Paragraph, Working
from refimpl.show.svg.canvas import safe


def blocks_html(blocks: Iterable[Block]) -> str:
    """The blocks, pictures included. A winner's row has the class `winner`."""
    return "\n".join(map(_element, blocks))


def _element(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h3>{safe(block.text)}</h3>"
    if isinstance(block, Paragraph):
        badge = f' <span class="standing {block.standing}">{block.standing}</span>'
        return f"<p>{safe(block.text)}{badge if block.standing else ''}</p>"
    if isinstance(block, Working):
        lines = "\n".join(map(safe, block.lines))
        return f"<pre>{lines}</pre>"
    return f"<figure>{_table(block) if isinstance(block, Grid) else block.draw()}</figure>"


def _table(grid: Grid) -> str:
    header = "".join(f"<th>{safe(cell)}</th>" for cell in grid.header)
    rows = "".join(
        ('<tr class="winner">' if position == grid.marked else "<tr>")
        + "".join([f"<td>{safe(cell)}</td>" for cell in row])
        + "</tr>"
        for position, row in enumerate(grid.rows)
    )
    return f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"
