"""Measure a method on rows that it has not seen: by stratified cross-validation, or on a test file.

Prints the accuracy, the tree's size and the confusion matrix; for the cost-sensitive tree also the
average costs, and for the case-based classifier how many distances a query takes.
"""

import argparse
import json

from refimpl import methods
from refimpl.cli.fitting import add_fit_arguments, params_of
from refimpl.cli.measuring import add_measure_arguments, measuring
from refimpl.cli.reading import load_table
from refimpl.core.parameters import read_settings
from refimpl.evaluation import evaluate
from refimpl.show.evaluations import evaluation_json, evaluation_text

USAGE = "METHOD FILE [options]"
EXAMPLES = """\
{prog} evaluate c45 weather
{prog} evaluate cost-sensitive data.csv --params costs.toml --folds 5 --seed 1
{prog} evaluate case-based train.arff --test test.arff --format json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_fit_arguments(parser)
    add_measure_arguments(parser)


def run(args: argparse.Namespace) -> int:
    params = params_of(args)
    read_settings(methods.package(args.method).Settings, params)  # `folds` is no parameter
    table = load_table(args)
    with measuring(args, table) as how:
        result = evaluate(args.method, table, **how, **params)
    print(json.dumps(evaluation_json(result)) if args.format == "json" else evaluation_text(result))
    return 0
