"""How a case-based classifier is shown: its clustering tree, under the selected features."""

from collections.abc import Sequence
from math import exp2, log2

from refimpl.case_based import Model, Prediction
from refimpl.case_based.vote import Neighbour
from refimpl.core.schema import Value
from refimpl.exact import Number, Rational, nearly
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


def other_cases(
    model: Model, query: Sequence[Value], prediction: Prediction, count: int
) -> list[Neighbour]:
    """So many of the cases that would vote next, if more did."""
    _, _, rows, (_, weights) = prediction.cluster
    voters = {each.case for each in prediction.nearest}
    more = model.case_base.neighbours(query, rows, weights, model.settings.p, len(voters) + count)
    return [each for each in more if each.case not in voters][:count]


def distance_of(power: Number, p: int) -> float:
    """d from dᵖ, for show. It goes by logarithms, since dᵖ may be beyond the range of floats."""
    above, below = nearly(power).as_integer_ratio()
    return exp2(min(1023, (log2(above) - log2(below)) / p)) if above else 0.0
