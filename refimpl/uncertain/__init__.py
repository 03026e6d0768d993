"""The tree for uncertain attributes, whose values are intervals."""

from refimpl.core.flow import Prediction
from refimpl.uncertain.model import Model
from refimpl.uncertain.settings import Settings

fit = Model.fit

__all__ = ["Model", "Prediction", "Settings", "fit"]
