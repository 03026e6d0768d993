"""How good a method is on rows that it has not seen. None of this is in the patents."""

from refimpl.evaluation.comparison import Comparison, compare
from refimpl.evaluation.measure import Evaluation, evaluate

__all__ = ["Comparison", "Evaluation", "compare", "evaluate"]
