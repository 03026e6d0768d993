"""A colour for each class, the same in every picture, that shows on light and on dark."""

from collections.abc import Sequence
from colorsys import hls_to_rgb

from refimpl.exact import Number, real

_FIRST = ("#3b8fd4", "#e69f00", "#1aa57c", "#cc79a7", "#d9541e", "#8e7ce0", "#b5b21f", "#8a949e")
"""After Okabe and Ito's palette, which readers with colour blindness can tell apart."""
_GOLDEN_ANGLE = 0.381966


def colour(label: int) -> str:
    """The colour of the class at this position."""
    if label < len(_FIRST):
        return _FIRST[label]
    red_green_blue = hls_to_rgb(label * _GOLDEN_ANGLE % 1, (0.42, 0.55, 0.68)[label % 3], 0.6)
    return "#" + "".join(f"{round(255 * part):02x}" for part in red_green_blue)


def stripes(counts: Sequence[Number], length: float) -> list[tuple[str, float]]:
    """A bar of class shares: the colour and the length of each class that is present."""
    rough = [real(count).approx for count in counts]
    total = sum(rough)
    return [(colour(label), length * count / total) for label, count in enumerate(rough) if count]
