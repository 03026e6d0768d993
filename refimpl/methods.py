"""The four methods by name."""

from collections.abc import Callable, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from refimpl.core.errors import InvalidRequest
from refimpl.core.parameters import Parameter, parameters
from refimpl.core.steps import METHODS as METHODS
from refimpl.core.steps import Steps
from refimpl.model import Model, steps_for
from refimpl.readings import Readings

AnyModel = Model[Any, Any]


def package(method: str) -> ModuleType:
    """The method's package, which has `fit`, `Model` and `Settings`."""
    InvalidRequest.unless_among(method, METHODS, "unknown method")
    return import_module(f"refimpl.{method.replace('-', '_')}")


def parameters_of(method: str) -> dict[str, Parameter]:
    """The method's parameters, with their defaults, ranges and meanings."""
    return parameters(package(method).Settings)


class Setup(NamedTuple):
    """All but the table, for `learn(table, settings, steps)`."""

    learn: Callable[..., Any]
    settings: Any
    steps: Steps

    def but(self, **changes: Any) -> Setup:
        """The same, with some other settings."""
        return self._replace(settings=self.settings._replace(**changes))


def set_up(method: str, params: Mapping[str, Any], reading: Readings, strict: bool = True) -> Setup:
    """Check the parameters and the readings before any long work starts."""
    model, steps = package(method).Model, steps_for(method, reading, strict)
    return Setup(model.learn, model.read_settings(params, steps), steps)


def fit(method: str, table: object, /, *, reading: Readings = None, **params: Any) -> AnyModel:
    """Fit the method of this name."""
    model: AnyModel = package(method).fit(table, reading=reading, **params)
    return model
