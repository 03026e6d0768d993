"""The tree as text: one line for each node, its counts and remarks in columns beside it."""

from collections.abc import Iterator

from refimpl.methods import AnyModel
from refimpl.show.outline import entry
from refimpl.show.places import Place, branches
from refimpl.show.terminal import pad, printable, width

_SLACK = 40
"""How far past the median line the tree may push the counts, so that a few do not widen all."""
_GAP = "   "


def to_text(model: AnyModel) -> str:
    """The model's tree."""
    return "\n".join(line for _, line in tree_lines(model, Place([model.tree])))


def tree_lines(model: AnyModel, top: Place, depth: int | None = None) -> list[tuple[Place, str]]:
    """Each place from `top` down to so many levels below it, with its line."""
    places, cells = [], []
    for place, lead, cut_off in _walk(top, "", "", depth):
        kind, branch, title, counts, remark = entry(model, place)
        if kind == "split":
            question = f"{lead}{branch}{': ' * bool(branch)}{title}{' …' * cut_off}"
        else:
            question = f"{lead}{branch}{' ' * bool(branch)}→ {title}"
        places.append(place)
        cells.append(list(map(printable, (question, counts, remark))))
    widths = sorted(width(question) for question, _, _ in cells)
    first = max(each for each in widths if each <= widths[len(widths) // 2] + _SLACK)
    second = max((width(counts) for _, counts, remark in cells if remark), default=0)
    lines = [_GAP.join([pad(a, first), pad(b, second), c]).rstrip() for a, b, c in cells]
    return list(zip(places, lines, strict=True))


def _walk(
    place: Place, lead: str, indent: str, depth: int | None
) -> Iterator[tuple[Place, str, bool]]:
    yield place, lead, depth == 0
    below = [] if depth == 0 else branches(place)
    for child in below:
        fork, rail = ("└─ ", "   ") if child is below[-1] else ("├─ ", "│  ")
        yield from _walk(child, indent + fork, indent + rail, depth and depth - 1)
