"""Readings: other ways to read a lost formula. Each file here is one, just as a user's file is.

A reading defines steps by their names. It may also set `method`, to one or several, and `params`,
to other defaults. Its docstring says what it is. Only a file that the user names is ever run.
"""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from refimpl.core.errors import InvalidParameter, did_you_mean, quoted
from refimpl.core.steps import METHODS, Function, Reading, catalogue_of, names_in

FOLDER = Path(__file__).parent

Given = str | os.PathLike[str] | Function | Mapping[str, Function] | Reading
"""A shipped reading's name, a file, a function named as its step, or functions by step."""
Readings = Given | Iterable[Given] | None


def names() -> list[str]:
    """The names of the readings that ship."""
    return sorted(path.stem.replace("_", "-") for path in FOLDER.glob("[!_]*.py"))


def path_of(name: str) -> Path:
    """The file of a reading that ships."""
    if name not in names():
        raise InvalidParameter(f"unknown reading {quoted(name)}{did_you_mean(name, names())}")
    return FOLDER / f"{name.replace('-', '_')}.py"


@cache
def shipped(name: str) -> Reading:
    """A reading that ships."""
    return _run(path_of(name), name)._replace(shipped=True)


def load(given: Readings) -> list[Reading]:
    """The readings, in order. Each file is run once, here."""
    if given is None:
        return []
    if isinstance(given, Reading):
        return [given]
    if isinstance(given, str) and (given in names() or not _looks_like_a_file(given)):
        return [shipped(given)]
    if isinstance(given, (str, os.PathLike)):
        return [_checked(_run(Path(given), Path(given).name))]
    if callable(given):
        given = {getattr(given, "__name__", repr(given)): given}
    if isinstance(given, Mapping) and all(map(callable, given.values())):
        return [_checked(Reading(f"your {', '.join(map(str, given))}", dict(given)))]
    if not isinstance(given, (list, tuple)):
        raise InvalidParameter(f"a reading is a name, a file or a function, not {quoted(given)}")
    return [reading for each in given for reading in load(each)]


def _looks_like_a_file(text: str) -> bool:
    return bool(Path(text).suffix) or Path(text).name != text or Path(text).is_file()


def _run(path: Path, name: str) -> Reading:
    scope: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    try:
        source = path.read_bytes()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InvalidParameter(f"{path}: cannot read this reading: {reason}") from None
    try:
        exec(compile(source, path, "exec"), scope)
    except (Exception, SystemExit) as error:
        raise InvalidParameter(_failure(path, error)) from None

    functions = {k: v for k, v in scope.items() if _is_own(v, scope) and not k.startswith("_")}
    named = scope.get("method", ())
    methods = list(named) if isinstance(named, (list, tuple)) else [named]
    params = scope.get("params", {})
    for method in methods:
        if method not in METHODS:
            hint = did_you_mean(method, METHODS)
            raise InvalidParameter(f"{path}: unknown method {quoted(method)}{hint}")
    if not isinstance(params, dict) or (params and not methods):
        raise InvalidParameter(f"{path}: `params` must be a dict, and needs a `method`")
    # A function that another one calls, and that has no step's name, is only a helper.
    callers = [each for each in scope.values() if isinstance(each, FunctionType)]
    called = set().union(*[names_in(f.__code__) for f in callers if f.__globals__ is scope])
    known = _step_names(methods) if called & set(functions) else []
    steps = {k: v for k, v in functions.items() if k in known or k not in called}
    if not steps and not params:
        raise InvalidParameter(f"{path} defines no step; `readings METHOD` prints a starter file")
    about = " ".join(str(scope.get("__doc__") or "").split())
    return Reading(name, steps, methods, params, about, str(scope.get("rule", "")))


def _is_own(value: object, scope: Mapping[str, Any]) -> bool:
    """Whether the file defines this function, perhaps under a decorator, and did not import it."""
    unnamed = isinstance(value, FunctionType) and "<locals>" in value.__qualname__
    home = getattr(value, "__module__", None)
    return (
        callable(value) and not isinstance(value, type) and (home == scope["__name__"] or unnamed)
    )


def _failure(path: Path, error: BaseException) -> str:
    from traceback import extract_tb

    lines = [each.lineno for each in extract_tb(error.__traceback__) if each.filename == str(path)]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    words = getattr(error, "msg", error)
    return f"{path}{f', line {line}' if line else ''}: {type(error).__name__}: {words}"


def _step_names(methods: Iterable[str]) -> list[str]:
    return [step.__name__ for method in methods or METHODS for step in catalogue_of(method)]


def _checked(reading: Reading) -> Reading:
    """Refuse a misspelt step, which would otherwise change nothing without a word."""
    known = _step_names(reading.methods)
    for name in reading.steps:
        if name not in known:
            where = " or ".join(reading.methods) or "any method"
            raise InvalidParameter(
                f"{reading.name}: {quoted(name)} is no step of {where}{did_you_mean(name, known)}"
            )
    return reading
