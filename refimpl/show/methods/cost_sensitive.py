"""How a cost-sensitive tree is shown: with each test's price, and each leaf's total."""

from typing import cast

from refimpl.core.numerals import show_value, write_number
from refimpl.core.tree import tested_on
from refimpl.cost_sensitive import Prediction
from refimpl.exact import Rational
from refimpl.show.methods import Method
from refimpl.show.places import Place, children


class Shown(Method):
    name = "The cost-sensitive tree"
    stopping = ("support", "pruning_conditions", "pre_prune")

    def remarks(self, place: Place) -> list[str]:
        node, path = place
        if node.split is None:
            return [f"tests total {show_value(self.paid(place))}"] if path else []
        price = self.price(place)
        again = node.split.attribute in tested_on(path) and not price
        return ["already paid for" if again else f"test costs {show_value(price)}"]

    def ends(self, prediction: Prediction) -> list[tuple[Place, Rational]]:
        return [(Place(prediction.leaf, prediction.path), 1)]

    def columns(self) -> list[str]:
        return ["test_cost"]

    def cells(self, prediction: Prediction) -> list[str]:
        return [show_value(prediction.test_cost)]

    def record(self, prediction: Prediction) -> dict[str, str]:
        return {"test_cost": write_number(prediction.test_cost)}

    def paid(self, place: Place) -> Rational:
        """What a row's tests have cost when it arrives here."""
        prices = [test.cost for test in self.model.costs.tests]
        return cast(Rational, self.model.steps.path_cost(tested_on(place.path), prices))

    def price(self, place: Place) -> Rational:
        """What a split's test adds to that."""
        return self.paid(children(place)[0]) - self.paid(place)
