"""Where an answer differs from the expected one.

Structure, names, labels and row numbers must be equal, and other numbers agree to 10⁻⁹. A field
that is not needed is checked when it is given; `null` counts as not giving it. An unknown field
is ignored, unless it looks like a misspelling of one that was left out.
"""

from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from refimpl.conformance.cases import Json
from refimpl.core.numerals import NUMERAL

TOLERANCE = Decimal("1e-9")

NAMES = {"attribute", "label", "stop", "error", "chosen", "selected", "features"}
"""The fields whose strings are never numbers, whatever they look like."""
NEEDED = {"candidates": {"attribute"}, "predictions": {"label"}}
"""In these lists, an entry needs only these fields."""
CAUSES_FIRST = ("selected", "tree", "weights", "neighbours", "probabilities")
"""These are compared first, so that the first difference is a cause and not its effect."""

_CONTEXT = Context(prec=34, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])

Place = tuple[str | int, ...]
"""The keys and positions that lead to a part of an answer."""


class Absent(NamedTuple):
    """Stands for a field that an answer does not have, or has under a `misspelt` name."""

    misspelt: str = ""


class Difference(NamedTuple):
    """A place, and what the two answers have there."""

    place: Place
    expected: Any
    actual: Any

    @property
    def field(self) -> str:
        """The innermost field on the way there."""
        names = [step for step in self.place if isinstance(step, str)]
        return "weights" if "weights" in names else names[-1] if names else "error"

    @property
    def is_malformed(self) -> bool:
        """Whether the actual value is not even of the right kind."""
        place, expected, actual = self
        if isinstance(actual, Absent):
            return True
        may_be_null = self.field in ("chosen", "stop", "children") and place[-1] != "children"
        if not place or expected is None or (actual is None and may_be_null):
            return False
        if isinstance(expected, (list, dict, bool)) or self.field in NAMES:
            return type(actual) is not type(expected)
        return as_number(actual) is None


def compare(expected: Json, actual: Json) -> tuple[Difference | None, frozenset[str]]:
    """The first difference, parents first, and the optional fields that were left out before it."""
    comparer = _Comparer()
    return next(comparer.answers(expected, actual), None), frozenset(comparer.unchecked)


def first_difference(expected: Json, actual: Json) -> Difference | None:
    """Where the answers first differ, or None if they agree."""
    return compare(expected, actual)[0]


def as_number(value: object) -> Decimal | None:
    """A JSON number or a numeral, of any length, to 34 digits; None for anything else."""
    if not isinstance(value, (str, int, float)) or not NUMERAL.fullmatch(text := str(value)):
        return None
    above, _, below = text.partition("/")
    number = _CONTEXT.divide(_CONTEXT.create_decimal(above), _CONTEXT.create_decimal(below or 1))
    return number if number.is_finite() else None


def is_split(node: object) -> bool:
    """Whether a node of an answer has children."""
    return isinstance(node, dict) and bool(node.get("children"))


class _Comparer:
    def __init__(self) -> None:
        self.unchecked: set[str] = set()

    def answers(self, expected: Json, actual: Json) -> Iterator[Difference]:
        if expected.get("error") != actual.get("error"):
            yield Difference((), expected, actual)
        needed = {"tree"} if "tree" in expected else set(expected)
        yield from self.fields((), expected, actual, needed)

    def fields(
        self, place: Place, expected: Json, actual: Json, needed: set[str]
    ) -> Iterator[Difference]:
        first = [name for name in CAUSES_FIRST if name in expected]
        for name in dict.fromkeys([*first, *expected]):
            if name == "message":
                continue
            absent = Absent("" if name in actual else _misspelling(name, *actual))
            if name in needed or actual.get(name) is not None or absent.misspelt:
                given = actual.get(name, absent)
                yield from self.values((*place, name), name, expected[name], given)
            else:
                self.unchecked.add(name)

    def values(self, place: Place, name: str, expected: Any, actual: Any) -> Iterator[Difference]:
        """Any part of an answer. `name` is the field that holds it, or the list that it is in."""
        if name in ("tree", "children") and isinstance(expected, dict):
            yield from self.nodes(place, expected, actual)
        elif isinstance(expected, list):
            if not isinstance(actual, list) or len(actual) != len(expected):
                yield Difference(place, expected, actual)
                return
            for position, pair in enumerate(zip(expected, actual, strict=True)):
                yield from self.values((*place, position), name, *pair)
        elif isinstance(expected, dict):
            if not isinstance(actual, dict) or (name == "weights" and set(actual) != set(expected)):
                yield Difference(place, expected, actual)
            elif name == "weights":  # its keys are the user's names, not fields
                for key, weight in expected.items():
                    yield from self.values((*place, key), "weight", weight, actual[key])
            else:
                yield from self.fields(place, expected, actual, NEEDED.get(name, set(expected)))
        elif not _same(name, expected, actual):
            yield Difference(place, expected, actual)

    def nodes(self, place: Place, expected: Json, actual: Any) -> Iterator[Difference]:
        """In the order in which a node comes about: its rows, whether it splits, and how."""
        if not isinstance(actual, dict):
            yield Difference(place, expected, actual)
            return
        yield from self.fields(place, _only(expected, "counts"), actual, set())
        if is_split(expected) != is_split(actual):
            yield Difference(place, expected, actual)
        rest = _only(expected, "attribute", "cuts", "children", "stop", "label")
        yield from self.fields(place, rest, actual, {"attribute", "children", "label"})


@lru_cache(maxsize=1000)
def _misspelling(name: str, *keys: str) -> str:
    return next((k for k in keys if get_close_matches(k[:40].lower(), [name], cutoff=0.8)), "")


def _only(node: Json, *names: str) -> Json:
    return {name: node[name] for name in names if name in node}


def _same(name: str, expected: object, actual: object) -> bool:
    """Equal, or numbers with |a − b| ≤ 10⁻⁹ · max(1, |a|, |b|)."""
    if type(expected) is type(actual) and expected == actual:
        return True
    if name in NAMES or (a := as_number(expected)) is None or (b := as_number(actual)) is None:
        return False
    scale = max(Decimal(1), a.copy_abs(), b.copy_abs())
    return _CONTEXT.subtract(a, b).copy_abs() <= _CONTEXT.multiply(TOLERANCE, scale)
