"""Classify the rows of a file with a saved model, and print CSV or JSON.

Columns are matched by name, and only those that the model uses are needed. Beside each class comes
the test cost, the neighbours or the probabilities, according to the method.
"""

import argparse
import csv
import json
import sys

from refimpl.cli.fitting import add_reading_argument
from refimpl.cli.reading import add_table_arguments, report, sheet_for
from refimpl.read import read_file
from refimpl.read.queries import to_queries
from refimpl.saved import load_model
from refimpl.show.predictions import prediction_records, prediction_rows
lazy from refimpl.show.explain import explain_queries

USAGE = "MODEL FILE [options]"
EXAMPLES = """\
{prog} fit c45 weather --save model.json
{prog} predict model.json weather
{prog} predict model.json new.csv --format json
{prog} predict model.json new.csv --explain"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file that `fit --save` wrote")
    add_table_arguments(parser, training=False)
    add_reading_argument(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--format",
        choices=("csv", "json"),
        default="csv",
        help="json is a list with an object for each row (default: csv)",
    )
    output.add_argument(
        "--explain", action="store_true", help="show how each prediction came about, not CSV"
    )


def run(args: argparse.Namespace) -> int:
    model = load_model(args.model, reading=args.reading)
    with sheet_for(args, model.schema) as sheet:
        read_file(sheet, args.file)
        queries = to_queries(sheet, model.schema, model.used)
        report(sheet)
    if args.explain:
        print(explain_queries(model, queries.values, queries.ids))
    elif args.format == "json":
        records = prediction_records(model, queries.values, queries.ids)
        print("[" + ",\n ".join(map(json.dumps, records)) + "]")
    else:
        rows = list(prediction_rows(model, queries.values, queries.ids))  # all or none
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
    return 0
