"""Runs a user's step, so that a slip in it gets one error: the step, the place and the inputs."""

import sys
import traceback
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout, suppress
from fractions import Fraction
from inspect import BoundArguments, signature, unwrap
from itertools import pairwise
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from refimpl.core.errors import InvalidParameter, quoted
from refimpl.core.numerals import read_number
from refimpl.core.options import AS_FLAGS
from refimpl.core.rounding import rounded
from refimpl.core.steps import Function, Must
from refimpl.exact import Number, Rational, Real


class FaultyReading(InvalidParameter):
    """A user's step raised an exception, or returned what it should not."""


def guarded(function: Function, default: Function, must: Must | None, reading: str) -> Function:
    """The function, given plain lists and held to the type that the default step returns."""
    expected = signature(default)
    hints = {name: each.annotation for name, each in expected.parameters.items()}
    taken = _inputs_taken(function, list(hints))
    code = getattr(unwrap(getattr(function, "func", function)), "__code__", None)
    results: dict[tuple[Any, ...], list[tuple[Any, Any]]] = {}

    def fault(inputs: Mapping[str, Any], problem: str, line: int | None = None) -> FaultyReading:
        place = f"{code.co_filename}, line {line or code.co_firstlineno}" if code else reading
        given = ", ".join(f"{name} = {_shown(_plain(value))}" for name, value in inputs.items())
        return FaultyReading(f"{place}: the step {default.__name__} {problem}, given {given}")

    def in_order(result: Any, call: BoundArguments) -> bool:
        if not (must and must.rises):
            return True
        first, seen = call.args[0], results.setdefault(call.args[1:], [])
        at = bisect_left(seen, (first, result))
        if (first, result) not in seen[at : at + 1]:
            seen.insert(at, (first, result))
        return all(a <= b for (_, a), (_, b) in pairwise(seen[max(0, at - 1) : at + 2]))

    def step(*args: Any, **keywords: Any) -> Any:
        call = expected.bind(*args, **keywords)
        call.apply_defaults()
        try:
            with printing_aside():
                result = function(*[_plain(call.arguments[name], hints[name]) for name in taken])
                result = list(result) if hasattr(result, "__next__") else result
        except FaultyReading, MemoryError:
            raise
        except (Exception, SystemExit) as error:
            line = last_line(error, code.co_filename) if code else None
            raise fault(call.arguments, f"raised {type(error).__name__} ({error})", line) from error
        with suppress(TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            conformed = _conform(result, expected.return_annotation)
            if must is None or (must.holds(conformed, *call.args) and in_order(conformed, call)):
                return conformed
        wanted = must.words if must else _words(expected.return_annotation)
        raise fault(call.arguments, f"must return {wanted}, but returned {_shown(result)}")

    return step


def printing_aside() -> AbstractContextManager[object]:
    """A command's standard output is its result, so what a reading prints goes beside that."""
    return redirect_stdout(sys.stderr) if AS_FLAGS.get() else nullcontext()


def last_line(error: BaseException, file: str) -> int | None:
    """The last line of this file that ran before the error."""
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    return next((line for frame, line in frames if frame.f_code.co_filename == file), None)


def _inputs_taken(function: Function, inputs: Sequence[str]) -> Sequence[str]:
    """A parameter gets the input of its own name, or else the one in its position."""
    with suppress(ValueError):  # a built-in function may have no signature
        own = signature(function).parameters.values()
        if all(each.kind is not each.VAR_POSITIONAL for each in own):
            names = [each.name for each in own if each.kind <= each.POSITIONAL_OR_KEYWORD]
            return [n if n in inputs else other for n, other in zip(names, inputs, strict=False)]
    return inputs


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
    if type(value) in (list, tuple):
        return f"[{', '.join(map(_shown, value[:8]))}{', …' * (len(value) > 8)}]"
    short = isinstance(value, Fraction) and value.denominator.bit_length() < 200
    return str(value) if short and abs(value) < 10**60 else quoted(value)


def _conform(value: Any, hint: Any) -> Any:
    """The value as this type, or a TypeError or a ValueError."""
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        if type(value) in parts and not isinstance(value, (Fraction, float)):
            return value
        for part in parts:
            with suppress(TypeError, ValueError):
                return _conform(value, part)
    elif kind in (list, Sequence):
        if isinstance(value, Iterable) and not isinstance(value, (str, Mapping)):
            return [_conform(each, parts[0]) for each in value]
    elif kind is tuple and isinstance(value, (list, tuple)):
        hints = parts[:1] * len(value) if parts[-1] is ... else parts
        return tuple(_conform(*each) for each in zip(value, hints, strict=True))
    elif kind is dict and isinstance(value, Mapping):
        return {_conform(key, parts[0]): _conform(each, parts[1]) for key, each in value.items()}
    elif kind is Literal:
        return parts[parts.index(value)]
    elif kind is Any or not isinstance(kind, type):
        return value
    elif kind in (int, Fraction, float) and not isinstance(value, str):
        return _number(value, kind)
    elif kind is bool and value in (False, True):
        return bool(value)
    elif hasattr(kind, "_fields") and isinstance(value, tuple):
        return kind(*_conform(kind(*value), tuple[*kind.__annotations__.values()]))  # type: ignore[misc]
    elif isinstance(value, kind):
        return value
    raise TypeError


def _number(value: Any, kind: type) -> Rational | float:
    """A float counts as what it prints, and an irrational is rounded where a fraction is needed."""
    if kind is int and isinstance(value, Real) and value != round(value):
        raise TypeError
    if kind is Fraction and isinstance(value, Real):
        with suppress(ValueError):
            return value.fraction()
    if isinstance(value, (Real, bool)):
        value = float(value) if kind is float else rounded(+value)
    if kind is int and not isinstance(read_number(value), int):
        raise TypeError
    return float(read_number(value)) if kind is float else read_number(value)


def _words(hint: Any) -> str:
    kind, parts = get_origin(hint), get_args(hint)
    if hint in (Number, Rational, float):
        return "a finite number"
    if kind in (list, Sequence):
        return f"a list, each item {_words(parts[0])}"
    if kind is tuple:
        return f"{len(parts)} items, each {_words(parts[0])}"
    return "True or False" if hint is bool else f"a {hint.__name__} of {hint.__module__}"
