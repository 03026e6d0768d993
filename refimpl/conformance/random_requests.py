"""Small `fit` requests that are rich in ties: few values, mirrored columns, round costs."""

from fractions import Fraction
from random import Random
from typing import Any

from refimpl.conformance.cases import Json
from refimpl.core.numerals import NUMERAL, show_value

CLASSES = ("yes", "no", "maybe")
VALUES = ("red", "green", "blue", "grey")
STEPS = (Fraction(1), Fraction(1), Fraction(1, 10), Fraction(1, 2), Fraction(5))
HAIR = Fraction(1, 10**18)

PARAMETERS: dict[str, dict[str, list[Any]]] = {
    "cost-sensitive": {
        "correction": ["0.5", "0.9", "1.25", "2"],
        "objective": ["standardized", "eg2", "gain"],
        "min_support": [None, "0", "0.1", "0.125", "0.25"],
        "max_cost_ratio": [None, "0.5", "1", "1.5"],
        "max_test_cost": [None, "1", "1.5", "2"],
        "prune_when": ["any", "all"],
        "labels": ["claimed", "cheapest"],
        "post_prune": [True, True, False],
    },
    "case-based": {
        "select_features": [False, False, True],
        "min_cases": [1, 2, 4, 6, 100],
        "k": [1, 2, 4, 5],
        "p": [1, 1, 3],
        "vote": ["majority", "distance", "distance"],
    },
    "uncertain": {
        "split": ["binary", "binary", "binary", "segments"],
        "min_support": [None, "0", "0.05", "0.125", "0.25"],
        "merge": [None, "0", "0.125", "0.5"],
        "purity": [None, "0.75", "0.8", "1"],
        "min_mass": ["0.5", "1", "1", "3"],
    },
    "c45": {
        "min_rows": ["1", "1", "1.5", "3"],
        "min_gap": ["0.1", "0.5", "1"],
        "prune": [False, False, True],
        "confidence": ["0.05", "0.1", "0.5"],
    },
}
"""The values that each scalar parameter may be given."""


class Column:
    """An attribute, and the way in which its values are drawn."""

    def __init__(self, random: Random, name: str, kinds: list[str], coarse: bool) -> None:
        self.random, self.name, self.kind = random, name, random.choice(kinds)
        numbers = [2, 3, 5, 8, 20] if coarse else [200]
        self.levels = random.choice([2, 2, 3, 4] if self.kind == "nominal" else numbers)
        self.origin, self.step = random.choice([0, 0, 1, -2]), random.choice(STEPS)
        self.missing = random.choice([0, 0, 0, 0.1, 0.3])
        values = {"values": list(VALUES[: self.levels])} if self.kind == "nominal" else {}
        self.declaration = {"name": name, "kind": self.kind, **values}

    def training_value(self, level: int) -> Any:
        """The value at one of the column's levels, unless it goes missing."""
        return None if self.random.random() < self.missing else self._value(Fraction(level))

    def query_value(self) -> Any:
        """A value that may be missing, undeclared, out of range, or just where a cut lies."""
        if self.random.random() < 0.15:
            return self.random.choice([None, "unheard-of"]) if self.kind == "nominal" else None
        if self.kind == "nominal":
            return VALUES[self.random.randrange(self.levels)]
        return self._value(Fraction(self.random.randint(-2, 2 * self.levels), 2))

    def _value(self, level: Fraction) -> Any:
        if self.kind == "nominal":
            return VALUES[int(level)]
        shape = self.random.random() if self.kind == "uncertain" else 0
        if shape < 0.2:
            return self._number(level)
        interval = [self._number(level), self._number(level + self.random.choice([1, 1, 2, 3]))]
        if shape < 0.9:
            return interval
        point = self._number(Fraction(self.random.randrange(self.levels)))
        return [[*interval, "0.75"], [point, point, "0.25"]]

    def _number(self, level: Fraction) -> str:
        return show_value(self.origin + self.step * level)


def random_request(method: str, random: Random, coarse: bool = True, nudged: bool = False) -> Json:
    """A request of 2 to 32 rows.

    `coarse` numbers take few values, and so make ties. In a `nudged` request one number is off by a
    hair, which turns a tie into a margin that only exact arithmetic sees.
    """
    classes = list(CLASSES[: random.choice([2, 2, 3])])
    kinds = ["nominal", "numeric"] + ["uncertain"] * 2 * (method == "uncertain")
    width = random.randint(1, 3 if method == "uncertain" else 4)
    columns = [Column(random, name, kinds, coarse) for name in "abcd"[:width]]
    size = random.choice([2, 4, 5, 6, 8, 8, 10, 12, 12, 16, 20])
    size += 12 * (method in ("c45", "case-based") and random.random() < 0.5)
    levels = _levels(random, columns, size)
    labels = _labels(random, columns, levels, classes)
    cells = [list(map(c.training_value, each)) for c, each in zip(columns, levels, strict=True)]
    params = {
        name: random.choice(values)
        for name, values in PARAMETERS[method].items()
        if random.random() < (0.7 if name == "split" else 0.3)
    }
    if method == "cost-sensitive":
        params |= _costs(random, columns, classes)
    if nudged:
        _nudge(random, random.choice(cells))
    return {
        "op": "fit",
        "method": method,
        "attributes": [column.declaration for column in columns],
        "classes": classes,
        "rows": list(map(list, zip(*cells, labels, strict=True))),
        "params": params,
        "queries": [[c.query_value() for c in columns] for _ in range(random.randint(1, 3))],
    }


def _levels(random: Random, columns: list[Column], size: int) -> list[list[int]]:
    """Each column's level in each row. Some repeat or mirror the column before, and tie with it."""
    levels: list[list[int]] = []
    for column in columns:
        top = column.levels - 1
        if levels and max(levels[-1]) <= top and random.random() < 0.3:
            levels.append(random.choice([levels[-1], [top - level for level in levels[-1]]]))
        else:
            levels.append([random.randint(0, top) for _ in range(size)])
    return levels


def _labels(
    random: Random, columns: list[Column], levels: list[list[int]], classes: list[str]
) -> list[str | None]:
    """Classes that follow some columns, with noise, so that trees survive pruning."""
    telling = random.sample(range(len(columns)), min(len(columns), random.randint(1, 2)))
    noise = random.choice([0, 0.2, 0.4, 1])
    labels: list[str | None] = []
    for row in zip(*levels, strict=True):
        signal = sum(row[i] * len(classes) // columns[i].levels for i in telling)
        noisy = random.random() < noise
        labels.append(random.choice(classes) if noisy else classes[signal % len(classes)])
    if random.random() < 0.1:
        labels[random.randrange(len(labels))] = None
    return labels


def _nudge(random: Random, column: list[Any]) -> None:
    """Add a hair to one of the column's values, if that is a number."""
    row = random.randrange(len(column))
    if isinstance(column[row], str) and NUMERAL.fullmatch(column[row]):
        column[row] = show_value(Fraction(column[row]) + HAIR)


def _costs(random: Random, columns: list[Column], classes: list[str]) -> Json:
    choices: dict[str, list[Any]] = {
        "cost": ["0", "0.5", "2", "3", "10"],
        "wait": ["1", "2", "4"],
        "resources": ["0.5", "2"],
        "blocking": [False, False, False, True],
    }
    tests = {
        column.name: {k: random.choice(v) for k, v in choices.items() if random.random() < 0.4}
        for column in columns
    }
    mistakes = [
        {"actual": actual, "predicted": predicted, "cost": random.choice(["0", "2", "3", "20"])}
        for actual in classes
        for predicted in classes
        if actual != predicted and random.random() < 0.5
    ]
    costs = {"tests": tests, "misclassification": mistakes}
    return {name: given for name, given in costs.items() if random.random() < 0.7}
