"""Step 1 [claim]: the costs of mistakes and of tests, laid out by class and by attribute.

>>> cost_matrix([("sick", "healthy", 5)], classes=["healthy", "sick"])
[[0, 5], [1, 0]]
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from refimpl.core.errors import InvalidParameter, did_you_mean, quoted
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
    return Costs(
        cost_matrix(settings.misclassification, schema.classes),
        attribute_tests(settings.tests, [*schema.names, *schema.ignored])[: len(schema.names)],
    )


def cost_matrix(mistakes: Sequence[Mistake], classes: Sequence[str]) -> Matrix:
    """C[predicted][actual]: 0 on the diagonal, and 1 wherever no cost is given."""
    given: dict[tuple[str, str], Rational] = {}
    for actual, predicted, cost in mistakes:
        for name in (actual, predicted):
            _require(name, classes, "misclassification: unknown class")
        pair = f"misclassification: actual {quoted(actual)}, predicted {quoted(predicted)}"
        if (predicted, actual) in given:
            raise InvalidParameter(f"{pair} is given twice")
        if predicted == actual and cost:
            raise InvalidParameter(f"{pair} is no mistake, so it must cost 0")
        given[predicted, actual] = cost
    return [[given.get((a, j), int(a != j)) for j in classes] for a in classes]


def attribute_tests(tests: Mapping[str, Test], names: Sequence[str]) -> list[Test]:
    """Each attribute's test. One that is not listed costs 1, and has no wait."""
    for name in tests:
        _require(name, names, "tests: unknown attribute")
    return [tests.get(name, Test()) for name in names]


def _require(name: str, known: Sequence[str], complaint: str) -> None:
    if name not in known:
        raise InvalidParameter(f"{complaint} {quoted(name)}{did_you_mean(name, known)}")
