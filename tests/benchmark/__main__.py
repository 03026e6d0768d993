"""Measure refimpl beside its peers, and print the tables of docs/speed.md.

    python -m tests.benchmark DATA [--only SECTION ...] [--update-docs]

DATA is the folder of public data sets. Weka is measured if Java and its jar are installed.
"""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

from tests.benchmark import against_peers, hard, interfaces, patents, readings, scaling
from tests.benchmark.measure import ROOT

SECTIONS = {
    "peers": against_peers.report,
    "patents": patents.report,
    "scaling": scaling.report,
    "hard": hard.report,
    "readings": readings.report,
    "interfaces": interfaces.report,
}


def machine():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return (
        f"Measured with Python {platform.python_version()} on {platform.system()}, "
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores."
    )


def update_docs(name, text):
    page = ROOT / "docs" / "speed.md"
    start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, rest = page.read_text(encoding="utf-8").split(start)
    page.write_text(f"{before}{start}{text}\n{end}{rest.split(end)[1]}", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="a folder with arff/, costs/ and interval/")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--weka", type=Path, default=Path("/usr/share/java/weka.jar"))
    parser.add_argument("--update-docs", action="store_true", help="write into docs/speed.md")
    options = parser.parse_args()
    options.data = options.data.resolve()
    if not (options.data / "arff").is_dir():
        parser.error(f"{options.data} has no folder arff")
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        for name in ["machine", *options.only]:
            text = machine() if name == "machine" else SECTIONS[name](options)
            print(text, end="\n\n", flush=True)
            if options.update_docs:
                update_docs(name, text)


main()
