"""Step 1 [claim]: the costs of mistakes and of tests, laid out by class and by attribute.

>>> cost_matrix([("sick", "healthy", 5)], classes=["healthy", "sick"])
[[0, 5], [1, 0]]
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.core.errors import InvalidParameter, quoted
from refimpl.core.schema import Schema
from refimpl.cost_sensitive.settings import Mistake, Settings, Test
from refimpl.exact import Rational

Matrix = Sequence[Sequence[Rational]]
"""C[predicted][actual]."""


class Costs(NamedTuple):
    """The misclassification matrix, and each attribute's test in column order."""

    matrix: Matrix
    tests: Sequence[Test]


def lay_out(settings: Settings, schema: Schema) -> Costs:
    """The user's costs, with the defaults filled in. They may list a column that was left out."""
    matrix = cost_matrix(settings.misclassification, schema.classes)
    known = [*schema.names, *schema.ignored]
    for name in settings.tests:
        InvalidParameter.unless_among(name, known, "tests: unknown attribute")
    return Costs(matrix, [settings.tests.get(name, Test()) for name in schema.names])


def cost_matrix(mistakes: Sequence[Mistake], classes: Sequence[str]) -> Matrix:
    """C[predicted][actual]: 0 on the diagonal, and 1 wherever no cost is given."""
    given: dict[tuple[str, str], Rational] = {}
    for actual, predicted, cost in mistakes:
        for name in (actual, predicted):
            InvalidParameter.unless_among(name, classes, "misclassification: unknown class")
        pair = f"misclassification: actual {quoted(actual)}, predicted {quoted(predicted)}"
        if (predicted, actual) in given:
            raise InvalidParameter(f"{pair} is given twice")
        if predicted == actual and cost:
            raise InvalidParameter(f"{pair} is no mistake, so it must cost 0")
        given[predicted, actual] = cost
    return [[given.get((a, j), int(a != j)) for j in classes] for a in classes]
