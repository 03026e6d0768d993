"""Measure the methods and baselines that apply to a table, side by side on the same folds.

  majority, cheapest   no tests: always the commonest class, or the one whose mistakes cost least
  post-pruned          the cost-sensitive tree with post_prune
  eg2, gain            the cost-sensitive tree with those objectives
  knn                  the case-based classifier's distance and vote, on all cases and features
  …-midpoints          a tree that sees only the intervals' midpoints

Given costs, every method is priced by them, and cheapest, post-pruned, eg2 and gain take part.
"""

import argparse
from functools import partial

from refimpl.cli.cost_sensitive import remarks
from refimpl.cli.fitting import add_reading_argument
from refimpl.cli.measuring import add_measure_arguments, print_measured
from refimpl.cli.reading import add_table_arguments, load_table
from refimpl.evaluation.comparison import compare, priced, share_out
from refimpl.read import read_params
from refimpl.readings import load
from refimpl.toys import toy_params

USAGE = "FILE [options]"
EXAMPLES = """\
{prog} compare pumps
{prog} compare data.csv --params costs.toml
{prog} compare data.arff --only c45,case-based,knn --folds 5 --format json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument(
        "--params", metavar="FILE", help="TOML parameters; each goes to every method that has it"
    )
    add_reading_argument(parser)
    parser.add_argument("--only", metavar="NAMES", help="just these, separated by commas")
    add_measure_arguments(parser)


def run(args: argparse.Namespace) -> int:
    source = args.params or toy_params(args.file, "cost-sensitive")
    params, reading = read_params(source) if source else {}, load(args.reading)
    tree = share_out(params, reading)["cost-sensitive"]  # `folds` is no parameter
    only = None if args.only is None else [name.strip() for name in args.only.split(",")]
    table = load_table(args, partial(remarks, params, tree) if priced(params) else None)
    return print_measured(args, table, partial(compare, only=only, reading=reading, **params))
