"""How often the first diagnosis names the true rule: `python -m tests.conformance.accuracy`.

The mistakes of held_out.toml are edits to port/, of which the record knows nothing. Each is run as
several kinds of program. Then a sample of the known mistakes is diagnosed, each without itself.
"""

import json
import shutil
import sys
import tomllib
from collections import defaultdict
from multiprocessing import Pool
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from refimpl.conformance.diagnosis import likeliest
from refimpl.conformance.diagnosis.patterns import Pattern
from refimpl.conformance.diagnosis.record import known, probes
from refimpl.conformance.inquiry import inquire
from refimpl.conformance.outcomes import judge
from refimpl.conformance.reference import Reference
from refimpl.conformance.replies import Command, Fault
from tests.conformance.program import essentials
from tests.conformance.symptoms import CASES, TIERS, written
from tests.golden.mistaken import mistakes, solver

HERE = Path(__file__).parent
HELD_OUT = HERE / "held_out.toml"
LEFT_OUT = 400
TIMEOUT = 5
UNSUPPORTED = {"error": "unsupported"}


def in_doubles(edits):
    """The implementation in doubles with these edits, as something to ask."""
    solve = solver(edits)

    def ask(case):
        try:
            return json.loads(json.dumps(solve(case.request)))
        except Exception as error:
            return Fault("crash", repr(error))

    return ask


def in_the_port(edits, node="node"):
    """The port with these edits, as something to ask. Every reply is fetched beforehand."""
    with TemporaryDirectory() as folder:
        shutil.copytree(HERE / "port", folder, dirs_exist_ok=True)
        for name, old, new in edits:
            text = Path(folder, name).read_text("utf-8")
            if text.count(old) != 1:
                raise LookupError(f"{name} must have this once: {old}")
            Path(folder, name).write_text(text.replace(old, new), encoding="utf-8")
        with Command([node, str(Path(folder, "main.mjs"))], TIMEOUT) as program:
            replies = {case.name: program.ask(case) for case in [*CASES, *probes()]}
    return lambda case: replies[case.name]


def causes_of(ask, live=True):
    """The causes that `verify --valid-only` gives; unless `live`, from saved answers."""
    outcomes = [judge(case, ask(case)) for case in CASES]
    return inquire(outcomes, [], ask if live else None, Reference(), TIERS)[1]


def first_cause(ask, live=True):
    """The first cause that has a rule; None if no golden answer is wrong."""
    return next((cause for cause in causes_of(ask, live) if cause.rule), None)


def only_fit(ask):
    return lambda case: ask(case) if "tree" in case.expected else UNSUPPORTED


def bare(ask):
    return lambda case: essentials(only_fit(ask)(case)) or UNSUPPORTED


def twins(outcomes):
    """The written mistakes that go wrong on just the same requests, in just the same way."""
    pattern = Pattern(outcomes, [each for each in known() if each.written])
    return {m for own in pattern.theirs.values() for m in own if own[m] == pattern.ours}


def evidence(ask):
    outcomes = [judge(case, ask(case)) for case in [*CASES, *probes()]]
    return [each for each in outcomes if each.status != "unanswered"]


def held_out(named):
    """For each kind of program, and some parts of the first: the mistake, its rule, and ours."""
    name, mistake = named
    ask = in_the_port(mistake["edits"])
    causes = {
        "every request": (whole := first_cause(ask)),
        "only fit": first_cause(only_fit(ask)),
        "only shape and labels": first_cause(bare(ask)),
        "saved answers": first_cause(ask, live=False),
    }
    if whole:
        likeness = "like a written one" if twins(evidence(ask)) else "unlike any written one"
        causes |= {f"every request, {part}": whole for part in (likeness, f"by {whole.evidence}")}
    return [(kind, name, mistake["rule"], c and c.rule.id) for kind, c in causes.items()]


def left_out(mistake):
    """By the pattern alone, when neither the mistake nor any written twin of it is known."""
    rule, words, edits = mistake
    outcomes = evidence(in_doubles(edits))
    same = twins(outcomes)
    pattern = Pattern(outcomes, [each for each in known() if each not in same])
    found = list(pattern.matches())
    return [("known, each left out", words, rule, found and likeliest(pattern, found))]


def main(path):
    listed = list(written())[len(mistakes()) :]  # those for which no golden case was made
    with Pool() as pool:
        trials = pool.map(held_out, tomllib.loads(path.read_text("utf-8")).items(), 1)
        trials += pool.map(left_out, Random(0).sample(listed, LEFT_OUT), 1)
    results = defaultdict(list)
    for kind, name, rule, found in [each for trial in trials for each in trial]:
        results[kind].append(found == rule if found else None)
        if found != rule and kind == "every request":
            print(f"{name}: {found or 'not caught'}, for {rule}")
    for kind, each in sorted(results.items()):
        caught = len(each) - each.count(None)
        print(f"{kind}: right for {each.count(True)} of the {caught} caught, of {len(each)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT)
