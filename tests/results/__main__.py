"""Measure the patents' methods on public data, and write the figures behind docs/results.md."""

import argparse
import json
from pathlib import Path

from tests.results.experiments import run_all
from tests.results.sets import files

FIGURES = Path(__file__).parents[2] / "docs" / "results.json"


def one_set_a_line(figures):
    parts = [
        f' "{experiment}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(each)}' for name, each in sets.items())
        + "\n }"
        for experiment, sets in figures.items()
    ]
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.results", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with arff/, costs/ and interval/")
    folder = parser.parse_args().data
    if absent := [name for name in files() if not (folder / name).is_file()]:
        parser.error(f"{folder} lacks {', '.join(absent)}")
    FIGURES.write_text(one_set_a_line(run_all(folder)), encoding="utf-8")
    print(f"wrote {FIGURES}")


main()
