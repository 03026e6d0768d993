"""Measure a method on rows that it has not seen: by stratified cross-validation, or on a test file.

Prints the accuracy in all and by fold, the tree's size, the confusion matrix, and each class's
recall and precision; also any average costs, and how many distances a case-based query takes.
"""

import argparse
from functools import partial

from refimpl.cli.fitting import add_fit_arguments, inputs
from refimpl.cli.measuring import add_measure_arguments, print_measured
from refimpl.evaluation.measure import evaluate

USAGE = "METHOD FILE [options]"
EXAMPLES = """\
{prog} evaluate c45 weather
{prog} evaluate cost-sensitive data.csv --params costs.toml --folds 5 --seed 1
{prog} evaluate case-based train.arff --test test.arff --format json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_fit_arguments(parser)
    add_measure_arguments(parser)


def run(args: argparse.Namespace) -> int:
    table, params = inputs(args)
    return print_measured(args, table, partial(evaluate, args.method, **params))
