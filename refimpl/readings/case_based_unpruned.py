"""S1 measures a C4.5 tree that is not pruned."""

from refimpl.c45.learn import hits, learn
from refimpl.c45.settings import Settings
from refimpl.core.rows import Attributes, Classes, Rows
from refimpl.exact import Number, ratio

method, rule = "case-based", "case-based.accuracy"


def accuracy(rows: Rows, features: Attributes, classes: Classes) -> Number:
    """accuracy = the part of its own training rows that C4.5's unpruned tree gets right"""
    tree = learn(rows, features, classes, Settings(prune=False))
    return ratio(hits(tree, rows, features, classes), len(rows))
