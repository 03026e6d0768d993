"""Running a reading's file, and finding its steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from symtable import symtable
from types import CodeType
from typing import Any
lazy from difflib import get_close_matches

from refimpl.core.errors import InvalidParameter, did_you_mean, quoted
from refimpl.core.guard import last_line, printing_aside
from refimpl.core.steps import METHODS, Reading, catalogue_of, imported, names_in

SETTINGS = ("method", "params", "rule")


class FileReading(Reading):
    """Pickle cannot find a file's functions by name, so it carries their source."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, (self.source, self.file, self.name, self.shipped)


def read_reading(path: str, name: str, shipped: bool = False) -> Reading:
    """The reading that a file defines."""
    try:
        source = Path(path).read_bytes()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InvalidParameter(f"{path}: cannot read this reading: {reason}") from None
    return _run(source, path, name, shipped)


def refuse_strays(place: str, steps: Mapping[str, object], methods: Sequence[str]) -> None:
    """Refuse a misspelt step, which would otherwise change nothing without a word."""
    known = _step_names(methods)
    for name, function in steps.items():
        if name not in known:
            hint = did_you_mean(name, [*known, *SETTINGS])
            if "did you mean" not in hint:
                hint = f"; `readings {(*methods, 'METHOD')[0]} --steps` lists them"
            where = " or ".join(methods) or "any method"
            raise InvalidParameter(f"{place}: {quoted(name)} is no step of {where}{hint}")
        if not callable(function):
            raise InvalidParameter(f"{place}: {name} must be a function, not {quoted(function)}")


def _run(source: bytes, file: str, name: str, shipped: bool) -> Reading:
    scope: dict[str, Any] = {"__name__": Path(file).stem, "__file__": file}
    try:
        with printing_aside():
            exec(code := compile(source, file, "exec"), scope)
            scope |= {key: imported(value) for key, value in scope.copy().items()}
    except (Exception, SystemExit) as error:
        line = last_line(error, file) or getattr(error, "lineno", None)
        place, words = f"{file}, line {line}" if line else file, getattr(error, "msg", error)
        raise InvalidParameter(f"{place}: {type(error).__name__}: {words}") from error

    named, params = scope.get("method", ()), scope.get("params", {})
    methods = list(named) if isinstance(named, (list, tuple)) else [named]
    for method in methods:
        InvalidParameter.unless_among(method, METHODS, f"{file}: unknown method")
    if not isinstance(params, dict) or (params and not methods):
        raise InvalidParameter(f"{file}: `params` must be a dict, and needs a `method`")
    steps = dict(_meant_as_steps(source, code, scope, _step_names(methods)))
    refuse_strays(file, steps, methods)
    if not steps and not params:
        raise InvalidParameter(f"{file} defines no step; `readings METHOD` prints a starter file")
    about, rule = " ".join(str(scope.get("__doc__") or "").split()), str(scope.get("rule", ""))
    return FileReading(name, steps, methods, params, about, rule, shipped, file, source)


def _meant_as_steps(
    source: Any, code: CodeType, scope: Mapping[str, Any], known: Sequence[str]
) -> Iterator[tuple[str, Any]]:
    """What the file defines under a step's name, and what it defines but has no use for."""
    bodies = [each for each in code.co_consts if isinstance(each, CodeType)]
    called = {name for body in bodies for name in names_in(body) - {body.co_name}}
    for symbol in symtable(source, code.co_filename, "exec").get_symbols():
        name, value = symbol.get_name(), scope.get(symbol.get_name())
        used = name in called or symbol.is_referenced()
        if name in SETTINGS or name.startswith("_") or name not in scope:
            meant = False
        elif not symbol.is_assigned():  # imported
            is_ours = str(getattr(value, "__module__", "")).startswith("refimpl.")
            meant = name in known and not used and not is_ours
        elif callable(value) and name not in called:  # perhaps only tried out, and misspelt
            meant = not used or bool(get_close_matches(name, known, cutoff=0.85))
        else:
            meant = not used or (callable(value) and name in known)
        if meant:
            yield name, value


def _step_names(methods: Iterable[str]) -> list[str]:
    return [step.__name__ for method in methods or METHODS for step in catalogue_of(method)]
