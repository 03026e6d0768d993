"""C4.5 beside other decision trees: the fit alone, and the whole command."""

import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from refimpl import read_table
from tests.benchmark.inputs import rule_table, write_arff, write_csv, write_rows, yes_or_no
from tests.benchmark.measure import ROOT, figure, markdown, process, take_turns, times

GENERATED = {
    "rules-6": partial(rule_table, 4, 4, 4, 3, 3, 3),
    "rules-8": partial(rule_table, 3, 5, 4, 4, 3, 2, 3, 3),
    "binary-36": partial(yes_or_no, 3_196, 36),
}
SETS = ["diabetes", "segment", "letter", "credit-g", "mushroom", *GENERATED]
PEERS = {
    "id3": "decision-tree-id-fork==0.0.15",
    "chefboost": "chefboost==0.0.19",
    "sklearn": "scikit-learn==1.10.0",
}
SCRIPT = Path(__file__).with_name("contestants.py")


def peers_python():
    """The interpreter of an environment that holds the peers."""
    folder = ROOT / ".venv-peers"
    python = folder / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, *PEERS.values()], check=True)
    return python


def run_script(python, name, csv, scratch):
    seconds, megabytes, output = process([python, SCRIPT, name, csv], scratch)
    return seconds, megabytes, float(output.split()[-1])


def run_refimpl(python, csv, scratch):
    seconds, megabytes, _ = process([python, "-m", "refimpl", "fit", "c45", csv], scratch)
    return seconds, megabytes, run_script(python, "refimpl", csv, scratch)[2]


def run_weka(jar, arff, scratch):
    command = ["java", "-cp", jar, "weka.classifiers.trees.J48", "-t", arff, "-no-cv"]
    seconds, megabytes, output = process(command, scratch)
    return seconds, megabytes, max(0.005, float(re.search(r"build model: ([\d.]+)", output)[1]))


def measure_set(name, python, options):
    arff, scratch = options.data / "arff" / f"{name}.arff", options.scratch
    if name in GENERATED:
        csv = write_rows(GENERATED[name](), scratch / f"{name}.csv")
        arff = write_arff(read_table(csv), scratch / f"{name}.arff")
    else:
        csv = write_csv(read_table(arff), scratch / f"{name}.csv")
    runs = {"refimpl": partial(run_refimpl, python, csv, scratch)}
    for peer, package in PEERS.items() if name in SETS else ():
        runs[package.replace("==", " ")] = partial(run_script, python, peer, csv, scratch)
    if shutil.which("java") and options.weka.exists():
        runs["Weka J48"] = partial(run_weka, options.weka, arff, scratch)
    return take_turns(runs, rounds=5 if name in SETS else 21)


def table(title, column, figures, comparison):
    def row(name):
        theirs, ours = ([figures[s][who][column] for s in SETS] for who in (name, "refimpl"))
        lead = geometric_mean(theirs) / geometric_mean(ours)
        return [name, *map(figure, theirs), "" if name == "refimpl" else times(lead)]

    return markdown([title, *SETS, comparison], map(row, figures[SETS[0]]))


def report(options):
    python = peers_python()
    figures = {name: measure_set(name, python, options) for name in SETS}
    weather = measure_set("weather.nominal", python, options)
    start_up = (
        f"On the 14 rows of the weather data, refimpl takes {figure(weather['refimpl'][0])} s"
    )
    if weka := weather.get("Weka J48"):
        lead = times(weka[0] / weather["refimpl"][0])
        start_up += f" and Weka {figure(weka[0])} s, which is {lead} as long"
    return "\n\n".join(
        [
            table("Fit, seconds", 2, figures, "÷ refimpl"),
            table("Whole command, seconds", 0, figures, "÷ refimpl"),
            table("Peak memory, MB", 1, figures, "÷ refimpl"),
            f"{start_up}.",
        ]
    )
