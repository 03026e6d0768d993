"""The four methods by name."""

from importlib import import_module
from types import ModuleType
from typing import Any

from refimpl.core.errors import InvalidRequest, did_you_mean, quoted
from refimpl.core.parameters import Parameter, parameters
from refimpl.core.steps import METHODS as METHODS
from refimpl.model import Model
from refimpl.readings import Readings

AnyModel = Model[Any, Any]


def package(method: object) -> ModuleType:
    """The method's package, which has `fit`, `Model` and `Settings`."""
    if method not in METHODS:
        raise InvalidRequest(f"unknown method {quoted(method)}{did_you_mean(method, METHODS)}")
    return import_module(f"refimpl.{str(method).replace('-', '_')}")


def parameters_of(method: str) -> dict[str, Parameter]:
    """The method's parameters, with their defaults, ranges and meanings."""
    return parameters(package(method).Settings)


def fit(method: str, table: object, /, *, reading: Readings = None, **params: Any) -> AnyModel:
    """Fit the method of this name."""
    model: AnyModel = package(method).fit(table, reading=reading, **params)
    return model
