"""The cost-sensitive tree, which weighs information against the cost of tests and mistakes."""

from refimpl.cost_sensitive.model import Model, Prediction
from refimpl.cost_sensitive.settings import Settings

fit = Model.fit

__all__ = ["Model", "Prediction", "Settings", "fit"]
