"""The case-based classifier (CN110263119A): a tree of clusters, and weighted KNN in each."""

from refimpl.case_based.model import Model, Prediction
from refimpl.case_based.settings import Settings

fit = Model.fit

__all__ = ["Model", "Prediction", "Settings", "fit"]
