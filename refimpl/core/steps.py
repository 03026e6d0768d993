"""The steps in use: a method's plain functions, with some replaced by a reading.

Steps call one another by name. `Steps.bind` copies a function so that, in the copy alone, those
names mean the steps in use. No module is changed, so fits with different readings can run side by
side. A stand-in from `fast/` takes a function's place in the same way, but only if the function
leads to no replaced step.
"""

from _thread import allocate_lock
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from types import CellType, CodeType, FunctionType, LazyImportType
from typing import Any, NamedTuple, cast

lazy from refimpl.core.guard import guarded

METHODS = ("cost-sensitive", "case-based", "uncertain", "c45")

Function = Callable[..., Any]


class Must(NamedTuple):
    """What a step's result must be besides its type: `holds(result, *inputs)`, and in `words`."""

    words: str
    holds: Callable[..., bool]
    rises: bool = False
    """Whether a larger first input must never give a smaller result."""


Catalogue = Mapping[Function, Must | None]
"""A method's replaceable steps, each with what it must return."""


class Reading(NamedTuple):
    """Functions by the names of the `steps` that they replace, and other defaults for `params`.

    With no `methods`, each step is replaced in every method that has it. One that ships names the
    `rule` of the register that it reads otherwise. One from a `file` keeps the `source` that ran.
    """

    name: str
    steps: Mapping[str, Function]
    methods: Sequence[str] = ()
    params: Mapping[str, Any] = {}
    about: str = ""
    rule: str = ""
    shipped: bool = False
    file: str = ""
    source: bytes = b""


PLAIN = Reading("plain", {}, about="The default steps, with no stand-in.", shipped=True)


def catalogue_of(method: str) -> Catalogue:
    """The list that a method keeps in its `steps.py`."""
    found: Catalogue = import_module(f"refimpl.{method.replace('-', '_')}.steps").CATALOGUE
    return found


def stand_ins_of(method: str) -> Mapping[Function, Function]:
    """A stand-in takes the plain function, then that function's own arguments."""
    return cast(dict[Any, Any], import_module(f"refimpl.fast.{method.replace('-', '_')}").STAND_INS)


class Steps:
    """One method's steps under some readings, of which a later one overrides an earlier.

    Each step is an attribute: `steps.entropy([9, 5])`.
    """

    def __init__(self, method: str, readings: Sequence[Reading] = ()) -> None:
        self.method, self.catalogue = method, catalogue_of(method)
        self.defaults = {step.__name__: step for step in self.catalogue}
        self.readings = [reading for reading in readings if self._applies(reading)]
        self.replaced = {
            name: reading
            for reading in self.readings
            for name in reading.steps
            if name in self.defaults
        }
        self._stand_ins = {} if PLAIN in self.readings else stand_ins_of(method)
        self._bound: dict[tuple[Function, bool], Function] = {}
        self._ready: dict[Function, Function] = {}
        self._binding = allocate_lock()

    def __getattr__(self, name: str) -> Function:
        if name not in vars(self).get("defaults", ()):
            raise AttributeError(name)
        return self.bind(self.defaults[name])

    def __reduce__(self) -> tuple[Any, ...]:
        return Steps, (self.method, self.readings)

    def function(self, name: str) -> Function:
        """The function in use for a step, as it was written."""
        return self.replaced[name].steps[name] if name in self.replaced else self.defaults[name]

    def formula(self, name: str) -> str:
        """The first line of that function's docstring, unless it is ours left over other code."""
        function, default = self.function(name), self.defaults[name]
        function = function.func if isinstance(function, partial) else function
        text, ours = ((f.__doc__ or "").strip().partition("\n")[0] for f in (function, default))
        code = getattr(function, "__code__", default.__code__)
        if text and text == ours and _instructions(code) != _instructions(default.__code__):
            return f"{name}(…), whose code has changed but not its docstring"
        return text

    def changes(self, function: Function) -> list[str]:
        """The replaced steps to which a default function leads, itself included."""
        if not self.replaced:
            return []
        reached, pending = {function}, [function]
        while pending:
            new = {callee for _, callee in callees(pending.pop())} - reached
            reached |= new
            pending += new
        return [name for name in self.replaced if self.defaults[name] in reached]

    def bind[F: Function](self, function: F) -> F:
        """What runs in the function's place, with the steps in use all the way down."""
        if function not in self._ready:
            with self._binding:  # or another thread could call it before its callees are bound
                self._ready[function] = self._bind(function, True)
        return cast(F, self._ready[function])

    def _bind(self, function: Function, replace: bool) -> Function:
        if (function, replace) in self._bound:
            return self._bound[function, replace]
        step = getattr(function, "__name__", "")
        reading = self.replaced.get(step) if self.defaults.get(step) is function else None
        source = reading.steps[step] if reading and replace else function
        bound = copy = _copy(source)
        if reading and replace and not reading.shipped:
            bound = guarded(bound, function, self.catalogue[function], reading.name)
        elif function in self._stand_ins and not self.changes(function):
            bound = partial(self._bind(self._stand_ins[function], True), bound)
        self._bound[function, replace] = bound
        for name, callee in callees(source):
            # A replacement reaches the default under another name, or under its own if it has one.
            if name == step and callee is source:
                _rebind(copy, name, self._bind(function, replace))
            elif name == step:
                _rebind(copy, name, self._bind(callee, False))
            elif name in self.replaced and any(callee is r.steps.get(name) for r in self.readings):
                _rebind(copy, name, self._bind(self.defaults[name], True))
            else:
                _rebind(copy, name, self._bind(callee, name == callee.__name__))
        return bound

    def _applies(self, reading: Reading) -> bool:
        if reading.methods:
            return self.method in reading.methods
        return not reading.steps or any(name in self.defaults for name in reading.steps)


def callees(function: Function) -> Iterator[tuple[str, Function]]:
    """The functions that this one names: those beside it, those that it wraps, and refimpl's."""
    if isinstance(function, FunctionType):
        enclosed = _enclosed(function).items()
        yield from ((name, each) for name, each in enclosed if isinstance(each, FunctionType))
        for name in names_in(function.__code__):
            callee = imported(function.__globals__.get(name))
            if isinstance(callee, FunctionType):
                home = callee.__module__ or ""
                ours = home.startswith("refimpl.") and not home.startswith("refimpl.exact")
                if ours or callee.__globals__ is function.__globals__:
                    yield name, callee


def imported(value: Any) -> Any:
    """What a global name's value stands for, if it is a `lazy import` that has not yet run."""
    return value.resolve() if isinstance(value, LazyImportType) else value


@cache
def names_in(code: CodeType) -> set[str]:
    """The global names that some code may use, in its inner functions too."""
    inner = [names_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*inner)


def _instructions(code: CodeType) -> list[object]:
    constants = [_instructions(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return [code.co_code, code.co_names, *constants]


def _enclosed(function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if cell != CellType()}


def _copy(function: Function) -> Function:
    """The same function with outer names of its own, which mean what they do now."""
    if not isinstance(function, FunctionType):
        return function
    code, enclosed = function.__code__, _enclosed(function)
    cells = tuple(CellType(enclosed.get(name)) for name in code.co_freevars)
    copy = FunctionType(code, dict(function.__globals__), None, function.__defaults__, cells)
    copy.__kwdefaults__ = function.__kwdefaults__
    vars(copy).update(vars(function))
    return copy


def _rebind(copy: Any, name: str, function: Function) -> None:
    if name in (enclosed := copy.__code__.co_freevars):
        copy.__closure__[enclosed.index(name)].cell_contents = function
    else:
        copy.__globals__[name] = function
