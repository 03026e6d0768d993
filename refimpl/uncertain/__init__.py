"""The tree for uncertain attributes, whose values are intervals."""

from refimpl.core.flow import Prediction
from refimpl.uncertain.model import Model, fit
from refimpl.uncertain.settings import Settings

__all__ = ["Model", "Prediction", "Settings", "fit"]
