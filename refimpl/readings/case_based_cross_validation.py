"""S1 measures C4.5 by cross-validation. Row i is in fold i mod 3."""

from refimpl.c45.learn import hits, learn
from refimpl.c45.settings import Settings
from refimpl.core.rows import Attributes, Classes, Rows
from refimpl.exact import Number, ratio

method, rule = "case-based", "case-based.accuracy"


def accuracy(rows: Rows, features: Attributes, classes: Classes) -> Number:
    """accuracy = the part of the rows that C4.5 gets right when it learns from the other folds"""
    a, b, c = (list(rows)[fold::3] for fold in range(3))
    trees = [learn(others, features, classes, Settings()) for others in (b + c, a + c, a + b)]
    right = map(hits, trees, (a, b, c), [features] * 3, [classes] * 3)
    return ratio(sum(right), len(rows))
