"""Why a node is a leaf, and why it has its class: what the four methods say alike."""

from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.show.explain.figures import listed
from refimpl.show.places import Place

READINGS = (
    "The patent's formulas were not in the text that we had. Each rule below is marked: claim, "
    "if the claim's words say it; standard, if it is a published formula; reading, if it is our "
    "choice, from which the patent's may differ; extension, if it goes beyond the patent."
)

STOPS = {
    "empty": "No training row comes this way, so it is a leaf.",
    "pure": "Its rows are all of one class, so it is a leaf.",
    "no-candidates": "No attribute is left that can divide its rows, so it is a leaf.",
}
"""The stop reasons that compare no figures."""


def labelled_by(place: Place) -> Node:
    """The node whose counts give a leaf its class: itself, or if it is empty the nearest above."""
    return next(n for n in (place.node, *[n for n, _ in reversed(place.path)]) if any(n.counts))


def majority_text(model: AnyModel, place: Place) -> str:
    """Why a leaf has the majority class."""
    classes, label, source = model.schema.classes, place.node.label, labelled_by(place)
    whose = "the" if source is place.node else "its parent's"
    tied = [classes[i] for i, count in enumerate(source.counts) if count == source.counts[label]]
    text = f"It takes {whose} most common class, {classes[label]}"
    return f"{text}: {listed(tied)} tie, and the earlier class wins." if tied[1:] else f"{text}."
