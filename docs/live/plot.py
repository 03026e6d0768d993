"""A line chart, drawn with the parts that the package's own pictures use."""

from refimpl.show.colours import colour
from refimpl.show.svg.canvas import FAINT, legend, n, picture, text

WIDTH, HEIGHT = 400, 300
LEFT, TOP = 44, 26


def line_chart(title, x_title, ticks, lines):
    """Percentages from 0 to 100 over `ticks`, a dict from label to a position between 0 and 1.

    `lines` maps each name to its values, one for each tick.
    """
    xs = [LEFT + WIDTH * position for position in ticks.values()]

    def y(percent):
        return TOP + HEIGHT * (1 - percent / 100)

    shapes = [text(0, 6, title)]
    for percent in range(0, 101, 20):
        shapes.append(f'<path d="M{LEFT} {n(y(percent))}h{WIDTH}" {FAINT}/>')
        shapes.append(text(LEFT - 8, y(percent), f"{percent}%", "end", dim=True))
    for x, label in zip(xs, ticks, strict=True):
        shapes.append(text(x, y(0) + 14, label, "middle", dim=True))
    shapes.append(text(LEFT + WIDTH / 2, y(0) + 34, x_title, "middle"))
    for number, values in enumerate(lines.values()):
        points = [(n(x), n(y(value))) for x, value in zip(xs, values, strict=True)]
        path = " ".join(map(",".join, points))
        ink = colour(number)
        shapes.append(f'<polyline points="{path}" fill="none" stroke="{ink}" stroke-width="2"/>')
        shapes += [f'<circle cx="{cx}" cy="{cy}" r="3" fill="{ink}"/>' for cx, cy in points]
    keys = [(f'fill="{colour(number)}"', name) for number, name in enumerate(lines)]
    key, bottom = legend(keys, y(0) + 50, LEFT + WIDTH)
    return picture(title, LEFT + WIDTH + 20, bottom, [*shapes, key])
