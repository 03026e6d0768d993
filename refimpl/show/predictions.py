"""Predictions as the rows of a CSV file, or as JSON objects."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from refimpl.core.numerals import NUMERAL
from refimpl.core.schema import Value
from refimpl.methods import AnyModel
from refimpl.show.methods import method_of
from refimpl.show.terminal import printable


def prediction_rows(
    model: AnyModel, queries: Iterable[Sequence[Value]], ids: Sequence[str] | None = None
) -> Iterator[list[str]]:
    """A header, then for each query its id if it has one, its class, and the method's extras."""
    method = method_of(model)
    yield [as_text(name) for name in ["id"] * (ids is not None) + ["predicted", *method.columns()]]
    for number, query in enumerate(queries):
        prediction = model.predict_values(query)
        name = [] if ids is None else [as_text(ids[number])]
        yield [*name, as_text(prediction.label), *map(as_text, method.cells(prediction))]


def prediction_records(
    model: AnyModel, queries: Iterable[Sequence[Value]], ids: Sequence[str] | None = None
) -> Iterator[dict[str, Any]]:
    """The same for a program: text as it is, and numbers as the protocol writes them."""
    method = method_of(model)
    for number, query in enumerate(queries):
        prediction = model.predict_values(query)
        record = ({} if ids is None else {"id": ids[number]}) | {"predicted": prediction.label}
        yield record | method.record(prediction)


def as_text(text: str) -> str:
    """Users' text for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    text = printable(text)
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text) > 1
    return f"'{text}" if formula and not NUMERAL.fullmatch(text) else text
