"""How a case-based classifier is shown: its clustering tree, under the selected features."""

from refimpl.case_based import Prediction
from refimpl.exact import Rational
from refimpl.show.methods import Method
from refimpl.show.places import Place


class Shown(Method):
    title = "The case-based classifier"

    def heading(self) -> list[str]:
        return [f"features: {', '.join(self.model.selected)}"] if self.model.selected else []

    def ends(self, prediction: Prediction) -> list[tuple[Place, Rational]]:
        return [(Place(prediction.cluster.node, prediction.cluster.path), 1)]
