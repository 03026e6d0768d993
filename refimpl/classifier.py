"""The four methods with scikit-learn's manners, and with no dependency on it."""

import sys
from collections import Counter
from collections.abc import Mapping, Sized
from typing import Any, Self

from refimpl import methods
from refimpl.core.errors import InvalidData, InvalidRequest
from refimpl.read.queries import to_queries
from refimpl.read.records import as_cells, make_field, read_records
from refimpl.read.sheet import Options, Sheet
from refimpl.read.tables import MANY, to_table


class Classifier:
    """A method as a scikit-learn estimator. `params` are its parameters and `make_table`'s options.

    `fit` sets `model_`, the fitted model, and `classes_`, the sorted labels in their own type.
    """

    def __init__(self, method: str, **params: Any) -> None:
        self.method, self.params = method, params

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The method, and the parameters that were given."""
        return {"method": self.method, **self.params}

    def set_params(self, **params: Any) -> Self:
        """Change the method or any parameters. `fit` checks them."""
        self.method = params.pop("method", self.method)
        self.params = self.params | params
        return self

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from a frame, an array or rows, and a label for each row."""
        labels = as_cells(y, "y")
        if len({each for each in labels if isinstance(each, float) and each % 1 > 0}) > MANY:
            raise InvalidData("y holds measurements, but a classifier needs classes")
        with self._sheet(X, None) as sheet:
            _check_lengths(sheet.lines, labels)
            self._names = [field.name for field in sheet.fields]
            target = name if isinstance(name := getattr(y, "name", None), str) and name else "class"
            while target in self._names:
                target += "_"
            sheet.fields.append(column := make_field(sheet, target, labels))
            column.declared = "labels"  # so that "NA" is one like any other
            sheet.categorical.add(target)
            table = to_table(sheet, target)
        params = {k: v for k, v in self.params.items() if k not in Options.__annotations__}
        self.model_ = methods.fit(self.method, table, **params)
        own: dict[int, Any] = {}
        for code, row in zip(table.labels, table.row_numbers, strict=True):
            if own.setdefault(code, labels[row]) != labels[row]:
                raise InvalidData(f"the labels {own[code]!r} and {labels[row]!r} read alike")
        self._order = sorted(own, key=lambda code: (isinstance(own[code], str), own[code]))
        self._labels = {table.schema.classes[code]: label for code, label in own.items()}
        self.classes_ = _array([own[code] for code in self._order])
        return self

    def predict(self, X: Any) -> Any:
        """Each row's label."""
        return _array([self._labels[each.label] for each in self._predictions(X)])

    def predict_proba(self, X: Any) -> Any:
        """For each row, a float for each of `classes_`."""
        weights = [_weights(each, self.model_.schema.classes) for each in self._predictions(X)]
        return _array([[float(w[code] / sum(w.values())) for code in self._order] for w in weights])

    def score(self, X: Any, y: Any) -> float:
        """The part of the rows whose label is predicted."""
        predicted, labels = list(self.predict(X)), as_cells(y, "y")
        _check_lengths(predicted, labels)
        return sum(bool(a == b) for a, b in zip(predicted, labels, strict=True)) / len(labels)

    def __repr__(self) -> str:
        params = "".join(f", {name}={value!r}" for name, value in self.params.items())
        return f"Classifier({self.method!r}{params})"

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]  # only scikit-learn asks, so it is there
        takes = utils.InputTags(allow_nan=True, string=True, categorical=True)
        target, tags = utils.TargetTags(required=True), utils.ClassifierTags()
        return utils.Tags("classifier", target, classifier_tags=tags, input_tags=takes)

    def _sheet(self, X: Any, names: list[str] | None) -> Sheet:
        """Columns with no names of their own are c1, c2, …, or have the `names` from `fit`."""
        options = {k: v for k, v in self.params.items() if k in Options.__annotations__}
        sheet = Sheet(options | {"header": False}, self.model_.schema if names else None)
        read_records(sheet, X.toarray() if hasattr(X, "toarray") else X)
        if names and not sheet.options["header"]:
            sheet.options["header"] = True
            if len(sheet.fields) != len(names):
                raise InvalidData(f"X has {len(sheet.fields)} columns, but `fit` had {len(names)}")
            for field, name in zip(sheet.fields, names, strict=True):
                field.name = name
        return sheet

    def _predictions(self, X: Any) -> list[Any]:
        if not hasattr(self, "model_"):
            raise InvalidRequest("this Classifier is not fitted yet; call `fit` first")
        with self._sheet(X, self._names) as sheet:
            queries = to_queries(sheet, self.model_.schema, self.model_.used)
        return list(map(self.model_.predict_values, queries.values))


def _check_lengths(rows: Sized, labels: Sized) -> None:
    if len(rows) != len(labels) or not labels:
        raise InvalidData(f"X has {len(rows)} rows, but y has {len(labels)}")


def _weights(prediction: Any, classes: tuple[str, ...]) -> Mapping[int, Any]:
    """By class: the probabilities, the neighbours' votes, or the rows of the leaf."""
    if hasattr(prediction, "probabilities"):
        return dict(enumerate(map(float, prediction.probabilities.values())))
    if hasattr(prediction, "vote"):
        return Counter(dict(prediction.vote.candidates))
    counts = dict(enumerate(prediction.leaf.counts))
    return counts if any(counts.values()) else Counter([classes.index(prediction.label)])


def _array(items: list[Any]) -> Any:
    """A NumPy array if the program has imported NumPy; otherwise the list."""
    if not (numpy := sys.modules.get("numpy")):
        return items
    return numpy.array(items, dtype=object if len(set(map(type, items))) > 1 else None)
