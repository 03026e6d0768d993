"""Write golden/symptoms.json.gz: `python -m tests.conformance.symptoms`. It takes a CPU-hour.

Each written mistake, and each mechanical slip, is made in the implementation in doubles and run on
the golden cases and the probes. The file records the probes, and which requests each fails and how.
"""

import gzip
import json
import signal
import sys
import tomllib
from collections import defaultdict
from functools import cache
from itertools import islice
from multiprocessing import Pool
from pathlib import Path

from refimpl.conformance.cases import Case, load_cases, suite
from refimpl.conformance.diagnosis import evident_cause
from refimpl.conformance.diagnosis.record import RECORD, mark
from refimpl.conformance.outcomes import judge
from tests.conformance.program import essentials
from tests.conformance.slips import slips
from tests.conformance.varied import requests
from tests.golden.doubles.answers import solve as solve_in_doubles
from tests.golden.mistaken import compiled, mistakes, solver

TIERS = suite()["default_tiers"]
CASES = [case for case in load_cases() if "error" not in case.expected and case.tier in TIERS]
KNOWN = sorted((Path(__file__).parent / "known").glob("*.toml"))
PROBES = {
    "c45": {"fit": 400, "scores": 150, "estimate": 25, "predict": 25},
    "case-based": {
        "fit": 400,
        "scores": 30,
        "select-features": 50,
        "weights": 40,
        "distances": 50,
        "vote": 30,
    },
    "cost-sensitive": {"fit": 400, "scores": 120, "prune": 50, "predict": 30},
    "uncertain": {"fit": 380, "scores": 50, "segments": 90, "prune": 40, "predict": 40},
    "shared": {"entropy": 8, "shares": 8, "gain-ratio": 12},
}
RIGHT = {}
MOST_EXCEPTIONS = 3
SMALL = 60
"""A slip that no case of at most so many rows catches is not tried on the larger ones."""
MOST_ALIKE = 2
"""Of one rule's slips that fail the same golden cases with the same symptoms, so many are kept."""


class Endless(BaseException):
    """A mistake has made a loop that does not end."""


def give_up(*_):
    raise Endless


@cache
def probes():
    """Those of each method and op are spread evenly through the list."""
    placed = []
    for method, numbers in PROBES.items():
        for op, number in numbers.items():
            cases = (
                Case(f"probe/{method}-{op}-{i}", method, "", (), (), TIERS[-1], "", "", *pair)
                for i, pair in enumerate(requests(method, op))
            )
            fair = (case for case in cases if not judge(case, right_answer(case)).is_failure)
            placed += [(i / number, case) for i, case in enumerate(islice(fair, number))]
    return [case for _, case in sorted(placed, key=lambda pair: pair[0])]


def right_answer(case):
    if case.name not in RIGHT:
        RIGHT[case.name] = solve_in_doubles(case.request)
    return RIGHT[case.name]


@cache
def reaching(of_probes=False):
    """For each function in doubles, the golden cases or the probes that call it, smallest first."""
    found, solve = defaultdict(dict), solver([])
    for case in sorted(probes() if of_probes else CASES, key=lambda case: case.size):

        def note(frame, event, _, case=case):
            found[f"{frame.f_code.co_filename}.{frame.f_code.co_name}"][case.name] = case

        sys.settrace(note)
        solve(case.request)
        sys.settrace(None)
    return found


def marks(solve, cases, tolerated):
    """By case, the marks of a wrong answer in good form, whole and then bare if that shows too."""
    found = {}
    for case in cases:
        try:
            if (answer := solve(case.request)) == right_answer(case):
                continue
            whole = judge(case, json.loads(json.dumps(answer)))
        except Exception:
            if (tolerated := tolerated - 1) < 0:
                return {}
            continue
        if whole.is_failure and not evident_cause(whole):
            bare = [judge(case, essentials(whole.reply))] if "tree" in answer else []
            found[case.name] = [mark(each.difference) for each in [whole, *bare] if each.difference]
    return found


def observed(task):
    """A mistake's marks on the golden cases, or on the probes."""
    (rule, _, edits, is_written), of_probes = task
    cases = {case.name: case for place, *_ in edits for case in reaching(of_probes)[place].values()}
    cases = list(cases.values())
    if not rule.startswith("shared.") and any(place.startswith("common.") for place, *_ in edits):
        cases = [case for case in cases if rule.startswith(case.method)]
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 30 if is_written or of_probes else 2)
    try:
        solve, small = solver(edits), [case for case in cases if case.size[0] <= SMALL]
        if is_written or of_probes or marks(solve, small, MOST_EXCEPTIONS):
            return marks(solve, cases, len(cases))
    except Endless, SyntaxError, LookupError, MemoryError:
        if is_written:
            raise ValueError(f"{edits} cannot be run") from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if compiled.cache_info().currsize > 500:
            compiled.cache_clear()
    return {}


def written():
    """Each written mistake's rule, its words and its edits."""
    by_name = {case.name: case for case in CASES}
    for name, edits in mistakes().items():
        yield by_name[name].rules[0], by_name[name].catches, edits
    for file in KNOWN:
        for rule, own in tomllib.loads(file.read_text("utf-8")).items():
            yield from ((rule, words, edits) for words, edits in own.items())


def worth_keeping(observations):
    """Every written mistake, and the slips that fail the golden cases in a new way."""
    alike = defaultdict(list)
    for mistake, found in observations:
        rule, *_, is_written = mistake
        kin = alike[rule, frozenset((name, each[0].symptom) for name, each in found.items())]
        if is_written or (found and found not in kin and len(kin) < MOST_ALIKE):
            kin.append(found)
            yield mistake, found


def record(observations):
    cases = {case.name: (i, case.method) for i, case in enumerate([*CASES, *probes()])}
    symptoms, entries = {}, []
    for (rule, words, _, is_written), found in observations:
        failures = [
            f"{cases[name][0]}"
            + "".join(f".{symptoms.setdefault(s, len(symptoms))}.{d}" for s, d in found[name])
            for name in sorted(found, key=cases.get)
        ]
        methods = " ".join(sorted({cases[name][1] for name in found}))
        entries += [[rule, words, is_written, methods, " ".join(failures)]] * bool(found)
    named = [(name, method) for name, (_, method) in cases.items()]
    return {"cases": named, "symptoms": [*symptoms], "probes": probes(), "mistakes": entries}


def run(pool, everything, of_probes):
    tasks = [(mistake, of_probes) for mistake in everything]
    for done, found in enumerate(pool.imap(observed, tasks, 10), 1):
        if done % 500 == 0 or done == len(tasks):
            print(f"{done:,} of {len(tasks):,} on the {'probes' if of_probes else 'golden cases'}")
        yield everything[done - 1], found


def main():
    everything = [(*each, True) for each in written()]
    everything += [(*each, False) for each in slips(reaching())]
    with Pool() as pool:
        kept = list(worth_keeping(run(pool, everything, False)))
        probed = run(pool, [mistake for mistake, _ in kept], True)
        content = record((m, a | b) for (m, a), (_, b) in zip(kept, probed, strict=True))
    RECORD.write_bytes(gzip.compress(json.dumps(content, ensure_ascii=False).encode(), mtime=0))


if __name__ == "__main__":
    main()
