"""Measure what each named reading changes, and write the figures behind docs/readings.md."""

import argparse
import json
from pathlib import Path

from tests.readings.effects import FIGURES, on_golden_cases, on_real_data
from tests.results.sets import files


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.readings", description=__doc__)
    about = "a folder with arff/, costs/ and interval/; without it, only the golden cases are run"
    parser.add_argument("data", nargs="?", type=Path, help=about)
    folder = parser.parse_args().data
    if folder and (absent := [name for name in files() if not (folder / name).is_file()]):
        parser.error(f"{folder} lacks {', '.join(absent)}")
    real = on_real_data(folder) if folder else json.loads(FIGURES.read_text("utf-8"))["real"]
    parts = [
        f' "{part}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(each)}' for name, each in figures.items())
        + "\n }"
        for part, figures in {"golden": on_golden_cases(), "real": real}.items()
    ]
    FIGURES.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
    print(f"wrote {FIGURES}")


main()
