"""The results' charts, drawn with the parts that the package's own pictures use."""

from math import ceil, floor
from typing import NamedTuple

from refimpl.show.colours import colour
from refimpl.show.svg.canvas import FAINT, n, picture, text

WIDTH = 440
_MARKS = (
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "m-4-4h8v8h-8z",
    "m0-5l5 9h-10z",
    "m0-6l6 6l-6 6l-6-6z",
    "m0 5l5-9h-10z",
    "m-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
)
"""A shape for each series, so that none is told by its colour alone."""


class Frame(NamedTuple):
    """A plot's place. Across it runs 0 to 1, and up it `least` to `most` percent."""

    left: float
    top: float
    width: float
    height: float
    least: float
    most: float

    def at(self, across, percent):
        down = (self.most - percent) / (self.most - self.least)
        return self.left + self.width * across, self.top + self.height * down

    def axes(self, ticks, steps):
        """`ticks` maps each label under the plot to its position across."""
        for step in range(steps + 1):
            x, y = self.at(0, percent := self.least + (self.most - self.least) * step / steps)
            yield f'<path d="M{n(x)} {n(y)}h{self.width}" {FAINT}/>'
            yield text(x - 8, y, f"{percent:g}%", "end", dim=True)
        for label, across in ticks.items():
            yield text(
                self.at(across, 0)[0], self.top + self.height + 14, label, "middle", dim=True
            )

    def series(self, style, points):
        """A line through the points, with a mark on each."""
        places = [self.at(*point) for point in points]
        path = " ".join(f"{n(x)},{n(y)}" for x, y in places)
        yield f'<polyline points="{path}" fill="none" stroke="{colour(style)}" stroke-width="1.5"/>'
        yield from (_mark(style, x, y) for x, y in places)


def line_chart(title, x_title, ticks, lines, styles):
    """Percentages over `ticks`. `lines` has each name's values, and `styles` orders all names."""
    frame = Frame(44, 26, WIDTH - 66, 240, 0, 100)
    shapes = [text(0, 6, title), *frame.axes(ticks, 5), text(WIDTH / 2, 300, x_title, "middle")]
    for name, values in reversed(lines.items()):
        shapes += frame.series(styles.index(name), zip(ticks.values(), values, strict=True))
    for row, name in enumerate(lines):
        shapes += _key(styles, name, 44 + 200 * (row % 2), 326 + 18 * (row // 2))
    return picture(title, WIDTH, 318 + 18 * ceil(len(lines) / 2), shapes)


def scatter_panels(title, panels, styles):
    """Two plots a row, then the key. `panels` has by title, then by name, points in percent."""
    shapes = [text(0, 6, title)]
    *corners, (x, y) = [(230 * (i % 2), 34 + 186 * (i // 2)) for i in range(len(panels) + 1)]
    for (left, top), (heading, series) in zip(corners, panels.items(), strict=True):
        acrosses, ups = zip(*[point for points in series.values() for point in points], strict=True)
        widest, least = 20 * ceil(max(acrosses) / 20), 10 * floor(min(ups) / 10)
        frame = Frame(left + 36, top + 20, 160, 124, least, 10 * ceil(max(ups) / 10))
        shapes += [text(left + 116, top, heading, "middle", bold=True)]
        shapes += frame.axes({"0": 0, f"{widest // 2}%": 0.5, f"{widest}%": 1}, 2)
        for name in sorted(series, key=lambda name: -len(series[name])):  # lines go under points
            shapes += frame.series(styles.index(name), [(a / widest, up) for a, up in series[name]])
    for row, name in enumerate(styles):
        shapes += _key(styles, name, x + 36, y + 26 + 22 * row)
    return picture(title, WIDTH, y + 166, shapes)


def _mark(style, x, y):
    return f'<path d="M{n(x)} {n(y)}{_MARKS[style]}" fill="{colour(style)}" fill-opacity=".9"/>'


def _key(styles, name, x, y):
    return [_mark(styles.index(name), x, y), text(x + 12, y, name)]
