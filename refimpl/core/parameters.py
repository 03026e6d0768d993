"""Reading parameters. Each method lists its own once, in a `Settings` record like this:

    class Settings(NamedTuple):
        min_rows: Annotated[Rational, number(above=0), "what it does"] = 2

Validation, the command line's flags and the docs' tables all come from that list.
"""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, Literal, NamedTuple

from refimpl.core.errors import InvalidParameter, quoted, within
from refimpl.core.numerals import read_number, show_value
from refimpl.exact import Rational, ratio


class Rule(NamedTuple):
    """What a parameter may be, in words (`range`) and as a function that reads or refuses it."""

    kind: Literal["number", "integer", "flag", "word", "table"]
    range: str
    read: Callable[[Any], Any]


class Parameter(NamedTuple):
    """One field of a `Settings` record."""

    name: str
    default: Any
    rule: Rule
    help: str


def parameters(record: type[NamedTuple]) -> dict[str, Parameter]:
    """The fields of a `Settings` record."""
    return {
        name: Parameter(name, record._field_defaults.get(name), *annotation.__metadata__)
        for name, annotation in record.__annotations__.items()
    }


def read_settings[S: NamedTuple](record: type[S], given: object, what: str = "parameter") -> S:
    """Check the given parameters, and fill in the defaults of the others."""
    known = parameters(record)
    if not isinstance(given, Mapping):
        raise InvalidParameter(f"expected a table of {', '.join(known)}, not {quoted(given)}")
    values = dict(record._field_defaults)
    for name, value in given.items():
        InvalidParameter.unless_among(name, known, f"unknown {what}")
        values[name] = within(name, known[name].rule.read, value)
    for name in known:
        if name not in values:
            raise InvalidParameter(f"{quoted(name)} is not given")
    return record._make(map(values.__getitem__, known))


def number(
    *,
    above: Rational | None = None,
    least: Rational = 0,
    most: Rational | None = None,
    may_be_off: bool = False,
    may_be_auto: bool = False,
) -> Rule:
    """A number, which may be a percentage such as "5%". None or "off" turns a threshold off."""
    words = f"at least {show_value(least)}" if above is None else f"above {show_value(above)}"
    words += "" if most is None else f" and at most {show_value(most)}"
    words += ", or auto" * may_be_auto + ", or off" * may_be_off

    def read(value: object) -> Rational | str | None:
        if may_be_auto and value == "auto":
            return "auto"
        if may_be_off and (value is None or (isinstance(value, str) and value == "off")):
            return None
        if isinstance(value, str) and value.endswith("%"):
            amount = ratio(read_number(value[:-1].rstrip()), 100)
        else:
            amount = read_number(value)
        if amount < least or amount == above or (most is not None and amount > most):
            raise InvalidParameter(f"must be {words}, not {show_value(amount)}")
        return amount

    return Rule("number", words, read)


def integer(*, most: int | None = None, may_be_none: bool = False) -> Rule:
    """A whole number of at least 1."""
    words = "a whole number " + ("of at least 1" if most is None else f"from 1 to {most}")

    def read(value: object) -> int | None:
        if value is None and may_be_none:
            return None
        whole = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else 0
        if whole < 1 or (most is not None and whole > most):
            raise InvalidParameter(f"must be {words}, not {quoted(value)}")
        return whole

    return Rule("integer", words, read)


def flag() -> Rule:
    """True or false."""

    def read(value: object) -> bool:
        if type(value).__name__ not in ("bool", "bool_"):  # NumPy's is no kind of Python's
            raise InvalidParameter(f"must be true or false, not {quoted(value)}")
        return bool(value)

    return Rule("flag", "true or false", read)


def one_of(*words: str) -> Rule:
    """One of a few words."""

    def read(value: object) -> object:
        InvalidParameter.unless_among(value, words, "unknown choice")
        return str(value)

    return Rule("word", " or ".join(words), read)
