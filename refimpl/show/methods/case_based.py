"""How a case-based classifier is shown: its clustering tree, under the selected features."""

from refimpl.case_based import Prediction
from refimpl.exact import Rational
from refimpl.show.methods import Method
from refimpl.show.places import Place


class Shown(Method):
    name = "The case-based classifier"
    stopping = ("cluster_rules",)

    def heading(self) -> list[str]:
        return [f"features: {', '.join(self.model.selected)}"] if self.model.selected else []

    def ends(self, prediction: Prediction) -> list[tuple[Place, Rational]]:
        return [(Place(prediction.cluster.node, prediction.cluster.path), 1)]

    def columns(self) -> list[str]:
        return ["neighbours"]

    def cells(self, prediction: Prediction) -> list[str]:
        return [" ".join(map(str, self.record(prediction)["neighbours"]))]

    def record(self, prediction: Prediction) -> dict[str, list[str] | list[int]]:
        ids = self.model.table.ids
        named = [ids[each.case] for each in prediction.nearest] if ids else prediction.neighbours
        return {"neighbours": named}
