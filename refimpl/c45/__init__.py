"""C4.5 release 8, by the rules of Weka's J48, with exact comparisons."""

from refimpl.c45.model import Model
from refimpl.c45.settings import Settings
from refimpl.core.flow import Prediction

fit = Model.fit

__all__ = ["Model", "Prediction", "Settings", "fit"]
