"""Write golden/symptoms.json: `python -m tests.conformance.symptoms`. It takes some minutes.

Each listed mistake, and each mechanical slip, is made in the implementation in doubles and run on
the suite. The file records which cases it fails and how, and what symptoms each rule can show.
"""

import json
import signal
import sys
import tomllib
from collections import defaultdict
from functools import cache
from itertools import islice
from multiprocessing import Pool
from pathlib import Path

from refimpl.conformance.cases import GOLDEN, load_cases, suite
from refimpl.conformance.diagnosis import evident_cause
from refimpl.conformance.diagnosis.patterns import mark
from refimpl.conformance.outcomes import judge
from refimpl.conformance.reference import Reference
from refimpl.methods import METHODS
from tests.conformance.program import essentials
from tests.conformance.slips import slips
from tests.golden.doubles.answers import solve as solve_in_doubles
from tests.golden.mistaken import compiled, mistakes, solver

TIERS = suite()["default_tiers"]
CASES = [case for case in load_cases() if "error" not in case.expected and case.tier in TIERS]
ABOUT = "How known mistakes fail the suite. python -m tests.conformance.symptoms writes it."
KNOWN = Path(__file__).parent / "known.toml"
MOST_EXCEPTIONS = 3
SMALL = 60
"""A slip that no case of at most so many rows catches is not tried on the larger ones."""
MOST_ALIKE = 2
"""Of one rule's slips that fail the same cases with the same symptoms, so many are kept."""


class Endless(BaseException):
    """A slip has made a loop that does not end."""


def give_up(*_):
    raise Endless


@cache
def reaching():
    """For each function in doubles, the golden cases that call it, smallest first."""
    found, solve = defaultdict(dict), solver([])
    for case in sorted(CASES, key=lambda case: case.size):

        def note(frame, event, _, case=case):
            found[f"{frame.f_code.co_filename}.{frame.f_code.co_name}"][case.name] = case

        sys.settrace(note)
        solve(case.request)
        sys.settrace(None)
    return found


@cache
def at_random(method):
    return list(islice(Reference().random_cases(method, 0, TIERS), 60))


def failures(solve, cases, tolerated):
    """The wrong answers in good form; None after more exceptions than are tolerated."""
    found = []
    for case in cases:
        try:
            answer = solve(case.request)
            if answer == right_answer(case.line):
                continue
            outcome = judge(case, json.loads(json.dumps(answer)))
        except Exception:
            if (tolerated := tolerated - 1) < 0:
                return None
            continue
        found += [outcome] * (outcome.is_failure and not evident_cause(outcome))
    return found


@cache
def right_answer(line):
    return solve_in_doubles(json.loads(line))


def observed(mistake):
    """A mistake's marks on the suite, and its symptoms there and, if it is listed, at random."""
    rule, words, edits, is_listed = mistake
    cases = {name: case for place, *_ in edits for name, case in reaching()[place].items()}
    if edits[0][0].startswith("common.") and not rule.startswith("shared."):
        cases = {name: case for name, case in cases.items() if rule.startswith(case.method)}
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0 if is_listed else 2)
    try:
        solve = solver(edits)
        small = [case for case in cases.values() if case.size[0] <= SMALL]
        failed = failures(solve, small, len(CASES) if is_listed else MOST_EXCEPTIONS) or []
        if failed or is_listed:
            failed += failures(solve, list(cases.values())[len(small) :], len(CASES))
    except (Endless, SyntaxError, LookupError, MemoryError):
        if is_listed:
            raise
        failed = []
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if compiled.cache_info().currsize > 500:
            compiled.cache_clear()
    marks = {each.case.name: mark(each.difference) for each in failed}
    methods = sorted({each.case.method for each in failed} & set(METHODS)) if is_listed else []
    shown = failed + [each for m in methods for each in failures(solve, at_random(m), len(CASES))]
    bare = [judge(each.case, essentials(each.reply)) for each in shown if "tree" in each.reply]
    shown = [each for each in shown + bare if each.difference]
    return rule, words, marks, {(each.case.method, mark(each.difference).symptom) for each in shown}


def listed():
    by_name = {case.name: case for case in CASES}
    for name, edits in mistakes().items():
        yield by_name[name].rules[0], by_name[name].catches, edits, True
    for rule, own in tomllib.loads(KNOWN.read_text("utf-8")).items():
        yield from ((rule, words, edits, True) for words, edits in own.items())


def record(observations):
    numbers, symptoms = {case.name: i for i, case in enumerate(CASES)}, {}
    shows, alike, entries = defaultdict(lambda: defaultdict(set)), defaultdict(list), []
    for rule, words, marks, shown in observations:
        for method, symptom in shown:
            shows[rule][method].add(symptom)
        kin = alike[rule, frozenset((name, each.symptom) for name, each in marks.items())]
        if marks and marks not in kin and len(kin) < MOST_ALIKE:
            kin.append(marks)
            written = [
                f"{numbers[name]}.{symptoms.setdefault(symptom, len(symptoms))}.{digest}"
                for name, (symptom, digest) in marks.items()
            ]
            entries.append([rule, words, " ".join(written)])
    shown = [
        f"{flat(r)}: {flat({m: sorted(s) for m, s in sorted(shows[r].items())})}" for r in shows
    ]
    return (
        f'{{"about": {flat(ABOUT)},\n"cases": {flat(list(numbers))},\n'
        f'"symptoms": {flat(list(symptoms))},\n"shows": {{\n{lines(shown)}\n}},\n'
        f'"mistakes": [\n{lines(map(flat, entries))}\n]}}\n'
    )


def flat(value):
    return json.dumps(value, ensure_ascii=False)


def lines(texts):
    return ",\n".join(texts)


def counted(observations, total):
    for done, each in enumerate(observations, 1):
        if done % 500 == 0 or done == total:
            print(f"{done:,} of {total:,} mistakes and slips", flush=True)
        yield each


def main():
    everything = [*listed(), *[(*slip, False) for slip in slips(reaching())]]
    with Pool() as pool:
        content = record(counted(pool.imap(observed, everything, 20), len(everything)))
    (GOLDEN / "symptoms.json").write_text(content, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
