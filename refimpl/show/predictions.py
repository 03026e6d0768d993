"""Predictions as the rows of a CSV file, or as JSON objects."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from refimpl.core.numerals import NUMERAL, show_rounded, show_value, write_number
from refimpl.core.schema import Value
from refimpl.methods import AnyModel
from refimpl.show.terminal import printable

PROBABILITY_DIGITS = 10


def prediction_rows(
    model: AnyModel, queries: Iterable[Sequence[Value]], ids: Sequence[str] | None = None
) -> Iterator[list[str]]:
    """A header, then for each query its id if it has one, its class, and the method's extras."""
    extras = {"cost-sensitive": ["test_cost"], "case-based": ["neighbours"]}.get(
        model.method, [f"P({name})" for name in model.schema.classes]
    )
    yield [as_text(name) for name in ["id"] * (ids is not None) + ["predicted", *extras]]
    for number, query in enumerate(queries):
        prediction = model.predict_values(query)
        name = [] if ids is None else [as_text(ids[number])]
        yield [*name, as_text(prediction.label), *_extras(model, prediction)]


def prediction_records(
    model: AnyModel, queries: Iterable[Sequence[Value]], ids: Sequence[str] | None = None
) -> Iterator[dict[str, Any]]:
    """The same for a program: text as it is, and numbers as the protocol writes them."""
    for number, query in enumerate(queries):
        prediction = model.predict_values(query)
        record = ({} if ids is None else {"id": ids[number]}) | {"predicted": prediction.label}
        if hasattr(prediction, "test_cost"):
            yield record | {"test_cost": write_number(prediction.test_cost)}
        elif hasattr(prediction, "neighbours"):
            yield record | {"neighbours": _neighbours(model, prediction)}
        else:
            chances = prediction.probabilities.items()
            yield record | {"probabilities": {name: write_number(p) for name, p in chances}}


def as_text(text: str) -> str:
    """Users' text for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    text = printable(text)
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text) > 1
    return f"'{text}" if formula and not NUMERAL.fullmatch(text) else text


def _extras(model: AnyModel, prediction: Any) -> list[str]:
    if model.method == "cost-sensitive":
        return [show_value(prediction.test_cost)]
    if model.method == "case-based":
        return [as_text(" ".join(map(str, _neighbours(model, prediction))))]
    chances = prediction.probabilities.values()
    return [show_rounded(chance, PROBABILITY_DIGITS) if chance else "0" for chance in chances]


def _neighbours(model: AnyModel, prediction: Any) -> list[Any]:
    """By their ids, or else by their row numbers."""
    if not (model.table and (ids := model.table.ids)):
        return list(prediction.neighbours)
    return [ids[each.case] for each in prediction.nearest]
