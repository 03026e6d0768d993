"""Predictions as the rows of a CSV file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from refimpl.core.numerals import NUMERAL, show_rounded, show_value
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


def as_text(text: str) -> str:
    """Users' text for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    text = printable(text)
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text) > 1
    return f"'{text}" if formula and not NUMERAL.fullmatch(text) else text


def _extras(model: AnyModel, prediction: Any) -> list[str]:
    if model.method == "cost-sensitive":
        return [show_value(prediction.test_cost)]
    if model.method == "case-based":
        ids = model.table.ids if model.table else None
        names = [ids[each.case] for each in prediction.nearest] if ids else prediction.neighbours
        return [as_text(" ".join(map(str, names)))]
    chances = prediction.probabilities.values()
    return [show_rounded(chance, PROBABILITY_DIGITS) if chance else "0" for chance in chances]
