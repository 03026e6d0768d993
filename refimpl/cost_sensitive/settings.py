"""Step 1 [claim]: what the user sets. The defaults and ranges are a [reading]."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, NamedTuple

from refimpl.core.cells import read_name
from refimpl.core.errors import InvalidParameter, quoted, within
from refimpl.core.parameters import Rule, flag, number, one_of, read_settings
from refimpl.exact import Rational


class Test(NamedTuple):
    """What it takes to learn one attribute's value."""

    cost: Annotated[Rational, number(), "the price of the test, tc"] = 1
    wait: Annotated[Rational, number(), "the relative wait for its result, w"] = 0
    resources: Annotated[Rational, number(above=0), "α: more resources, a shorter wait"] = 1
    blocking: Annotated[bool, flag(), "whether the next test must wait for this one"] = False


_CLASS = Rule("word", "a class", read_name)


class Mistake(NamedTuple):
    """One entry of the misclassification matrix."""

    actual: Annotated[str, _CLASS, "the row's true class"]
    predicted: Annotated[str, _CLASS, "the class that the tree gives it"]
    cost: Annotated[Rational, number(), "what that mistake costs"]


def _read_tests(given: object) -> dict[str, Test]:
    if not isinstance(given, Mapping):
        raise InvalidParameter(f"expected a table by attribute name, not {quoted(given)}")
    read = partial(read_settings, Test, what="field")
    return {name: within(quoted(name), read, test) for name, test in given.items()}


def _read_mistakes(given: object) -> tuple[Mistake, ...]:
    if not isinstance(given, (list, tuple)):
        raise InvalidParameter(f"expected a list of actual, predicted, cost, not {quoted(given)}")
    read = partial(read_settings, Mistake, what="field")
    return tuple(within(f"entry {i}", read, mistake) for i, mistake in enumerate(given, 1))


class Settings(NamedTuple):
    """The parameters, checked and with their defaults."""

    misclassification: Annotated[
        tuple[Mistake, ...],
        Rule("table", "a list of actual, predicted and cost; each pair once", _read_mistakes),
        "the cost of each mistake; one that is not listed costs 1",
    ] = ()
    tests: Annotated[
        Mapping[str, Test],
        Rule("table", "by attribute: cost, wait, resources and blocking", _read_tests),
        "what each test takes; one that is not listed costs 1",
    ] = {}  # never changed
    correction: Annotated[Rational, number(above=0), "β, the weight of the conditional entropy"] = 1
    objective: Annotated[
        str, one_of("standardized", "eg2", "gain"), "what chooses the attribute: f, or a baseline"
    ] = "standardized"
    min_support: Annotated[
        Rational | Literal["auto"] | None,
        number(most=1, may_be_off=True, may_be_auto=True),
        "prune a node whose majority is at most this part of all rows; auto is 1/(25 × classes)",
    ] = "auto"
    max_cost_ratio: Annotated[
        Rational | None, number(may_be_off=True), "prune a node whose winner's M is at least this"
    ] = None
    max_test_cost: Annotated[
        Rational | None, number(may_be_off=True), "prune a node whose winner's T is at least this"
    ] = None
    prune_when: Annotated[
        str, one_of("any", "all"), "how many of the conditions that are on must hold"
    ] = "any"
    labels: Annotated[
        str, one_of("claimed", "cheapest"), "whether every leaf takes its cheapest class"
    ] = "claimed"
    post_prune: Annotated[
        bool, flag(), "afterwards, prune splits that cost more than they save"
    ] = False
