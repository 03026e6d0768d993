"""Runs a user's step, so that a slip in it gets one error: the step, the place and the inputs."""

import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from types import UnionType
from typing import Any, Union, get_args, get_origin

from refimpl.core.errors import InvalidParameter, RefimplError, quoted
from refimpl.core.numerals import read_number
from refimpl.core.steps import Function, Must
from refimpl.exact import Number, Rational


class FaultyReading(InvalidParameter):
    """A user's step raised an exception, or returned what it should not."""


def guarded(function: Function, default: Function, must: Must | None, reading: str) -> Function:
    """The function, given plain lists and held to the type that the default step returns.

    It may leave out the step's last parameters.
    """
    expected = signature(default)
    hints = [each.annotation for each in expected.parameters.values()]
    taken = signature(function).parameters.values()
    count = None if any(each.kind is each.VAR_POSITIONAL for each in taken) else len(taken)
    code = getattr(function, "__code__", None)

    def fault(inputs: Mapping[str, Any], problem: str, line: int | None = None) -> FaultyReading:
        place = f"{code.co_filename}, line {line or code.co_firstlineno}" if code else reading
        given = ", ".join(f"{name} = {_shown(_plain(value))}" for name, value in inputs.items())
        return FaultyReading(f"{place}: the step {default.__name__} {problem}, given {given}")

    def step(*args: Any, **keywords: Any) -> Any:
        call = expected.bind(*args, **keywords)
        call.apply_defaults()
        try:
            result = function(*map(_plain, call.args[:count], hints))
            result = list(result) if hasattr(result, "__next__") else result
        except (FaultyReading, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [each.lineno for each in frames if code and each.filename == code.co_filename]
            problem = f"raised {type(error).__name__} ({error})"
            raise fault(call.arguments, problem, lines[-1] if lines else None) from None
        with suppress(TypeError, RefimplError):
            conformed = _conform(result, expected.return_annotation)
            if must is None or must.holds(conformed, *call.args):
                return conformed
        wanted = must.words if must else _words(expected.return_annotation)
        raise fault(call.arguments, f"must return {wanted}, but returned {_shown(result)}")

    return step


def _plain(value: Any, hint: Any = Any) -> Any:
    """Lists and dicts that are the step's own to change, and amounts on which `/` is exact."""
    inner = (get_args(hint) or [Any])[-1]
    if isinstance(value, Mapping):
        return {key: _plain(each, inner) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        is_record = isinstance(value, tuple) and get_origin(hint) is not Sequence
        return value if is_record else [_plain(each, inner) for each in value]
    return Fraction(value) if type(value) is int and Fraction in get_args(hint) else value


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value[:8]))}{', …' * (len(value) > 8)}]"
    short = isinstance(value, Fraction) and value.denominator.bit_length() < 200
    return str(value) if short and abs(value) < 10**60 else quoted(value)


def _conform(value: Any, hint: Any) -> Any:
    """The value as this type, or a TypeError. A float counts as what it prints."""
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        for part in parts:
            with suppress(TypeError, RefimplError):
                return _conform(value, part)
    elif kind in (list, Sequence):
        if isinstance(value, Iterable) and not isinstance(value, (str, Mapping)):
            return [_conform(each, parts[0]) for each in value]
    elif kind is tuple and isinstance(value, (list, tuple)):
        hints = parts[:1] * len(value) if parts[-1] is ... else parts
        if len(hints) == len(value):
            return tuple(map(_conform, value, hints))
    elif kind is dict and isinstance(value, Mapping):
        return {_conform(key, parts[0]): _conform(each, parts[1]) for key, each in value.items()}
    elif kind is Any or not isinstance(kind, type):
        return value
    elif kind is Fraction and not isinstance(value, str):
        return read_number(value)
    elif kind is float and not isinstance(value, str):
        return float(read_number(float(value)))
    elif hasattr(kind, "_fields") and isinstance(value, tuple):
        return kind(*value)
    elif isinstance(value, kind):
        return int(value) if isinstance(value, bool) else value
    raise TypeError


def _words(hint: Any) -> str:
    known = {Number: "a number", Rational: "a fraction", float: "a number", bool: "True or False"}
    if get_origin(hint) in (list, Sequence):
        return f"a list, each item {_words(get_args(hint)[0])}"
    if hint not in known and get_origin(hint) in (Union, UnionType):
        return " or ".join(map(_words, get_args(hint)))
    return known.get(hint, "None" if hint is type(None) else f"a {hint.__name__}")
