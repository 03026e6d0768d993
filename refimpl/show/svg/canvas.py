"""What every picture is made of: text of a known length, bars, a legend, and the frame.

A picture has no ids and no style sheet, so any number of them can share a page. It is dark on white
unless the page sets the CSS variables `--refimpl-ink` and `--refimpl-paper`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from math import ceil
from string import ascii_uppercase, digits
from textwrap import wrap

from refimpl.exact import Rational
from refimpl.show.colours import colour, stripes
from refimpl.show.terminal import printable

INK, PAPER = "#1f2328", "#ffffff"
MARGIN = 10
LARGE, SMALL = 14, 12
"""The two sizes of type, in pixels."""
FAINT = 'stroke="currentColor" stroke-opacity=".3" fill="none"'

_EMS = (
    dict.fromkeys(ascii_uppercase + "+<=>^~&w", 0.78)
    | dict.fromkeys(digits + "#$?_abcdeghknopqsuvxyzJL≤≈*{}", 0.57)
    | dict.fromkeys(" ,./:;I\\ijl|'!()-[]`ftr", 0.34)
    | dict.fromkeys("mMW", 0.95)
)
"""Upper bounds on the widths of Helvetica's letters, and so of Arial's and Liberation Sans's."""

Key = tuple[str, str]
"""An entry of a legend: a swatch's style, and its meaning."""


class Svg(str):
    """The text of a picture. Jupyter shows it as the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


@lru_cache(maxsize=4096)
def length(words: str, size: float = SMALL, bold: bool = False) -> int:
    """How many pixels the words take. There is no font to ask, so this errs on the long side."""
    ems = sum(_EMS.get(each, 1.3 if each > "\uffff" else 1.02) for each in printable(words))
    return ceil(ems * size * (1.12 if bold else 1.02))


def safe(words: str) -> str:
    """Users' words as XML text."""
    return escape(printable(words))


def text(
    x: float, y: float, words: str, anchor: str = "start", *, bold: bool = False, dim: bool = False
) -> str:
    """One line, whose middle is at height y. Bold lines are large."""
    style = f' text-anchor="{anchor}"' * (anchor != "start") + ' fill-opacity=".75"' * dim
    style += f' font-weight="bold" font-size="{LARGE}"' * bold
    baseline = y + 0.35 * (LARGE if bold else SMALL)
    return f'<text x="{n(x)}" y="{n(baseline)}"{style}>{safe(words)}</text>'


def rect(x: float, y: float, width: float, height: float, style: str) -> str:
    """A rectangle."""
    return f'<rect x="{n(x)}" y="{n(y)}" width="{n(width)}" height="{n(height)}" {style}/>'


def bar(x: float, y: float, width: float, height: float, counts: Sequence[Rational]) -> str:
    """The classes' shares, side by side."""
    shapes = []
    for fill, part in stripes(counts, width):
        shapes.append(rect(x, y, part, height, f'fill="{fill}"'))
        x += part
    return "".join(shapes) or rect(x, y, width, height, 'fill-opacity=".12"')


def class_keys(classes: Sequence[str], labels: Iterable[int]) -> list[Key]:
    """The legend's entries for these classes."""
    return [(f'fill="{colour(label)}"', classes[label]) for label in sorted(set(labels))]


def picture(
    title: str,
    width: float,
    height: float,
    shapes: Iterable[str],
    keys: Sequence[Key] = (),
    note: str = "",
) -> Svg:
    """Shapes that fill this width and height, above a legend and a note, with a margin."""
    width = max([width, *(18 + length(meaning) for _, meaning in keys)])
    below, x = [], width
    for style, meaning in keys:
        if x + 18 + length(meaning) > width:
            x, height = 0, height + 20
        below.append(rect(x, height - 12, 12, 12, f'rx="2" {style}'))
        below.append(text(x + 17, height - 6, meaning))
        x += 30 + length(meaning)
    for line in wrap(note, int(width / 6)):
        height += 17
        below.append(text(0, height - 4, line, dim=True))

    width, height = ceil(width) + 2 * MARGIN, ceil(height) + 2 * MARGIN
    paper = f'rx="6" fill="{PAPER}" style="fill:var(--refimpl-paper,{PAPER})"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img" aria-label="{safe(title)}" '
        f'font-family="Helvetica,Arial,\'Liberation Sans\',sans-serif" font-size="{SMALL}" '
        f'color="{INK}" fill="currentColor" style="color:var(--refimpl-ink,{INK})">',
        rect(-MARGIN, -MARGIN, width, height, paper),
        *filter(None, shapes),
        *below,
        "</svg>",
    ]
    return Svg("\n".join(lines))


def n(number: float) -> str:
    """A coordinate."""
    return f"{number:.1f}".removesuffix(".0")
