"""Each replaceable step is really replaced, and a copy of it changes nothing."""

import random
import sys
from functools import cache

import pytest

from refimpl import RefimplError, fit, methods, solve
from refimpl.cli.readings import starter
from refimpl.core.steps import PLAIN, Steps
from refimpl.readings import load
from tests.readings.models import STEPS, answer, golden, twisted
from tests.tables import table

GAPPY = {
    "op": "fit",
    "attributes": [{"name": "x", "kind": "numeric"}, {"name": "y", "kind": "numeric"}],
    "classes": ["a", "b"],
    "rows": [[x if x % 7 else None, x % 4, "ab"[x > 5]] for x in range(12)],
    "queries": [[None, 1], [3, None]],
}


def copies(folder, method, steps):
    defaults = Steps(method).defaults
    (folder / "mine.py").write_text(starter(method, [defaults[step] for step in steps]), "utf-8")
    return load(folder / "mine.py")


def calls(code, requests, reading):
    """The answers, and how often each of these pieces of code ran."""
    counts = dict.fromkeys(code, 0)

    def count(frame, event, _):
        if frame.f_code in counts:
            counts[frame.f_code] += 1

    before = sys.gettrace()
    sys.settrace(count)
    try:
        answers = [solve(request, reading=reading) for request in requests]
    finally:
        sys.settrace(before)
    return answers, list(counts.values())


def kind(case):
    return case.step, case.request["op"], case.request.get("params", {}).get("objective")


@cache
def sample(method):
    """The smallest request of each kind, one with missing values, and their answers."""
    cases = sorted(golden(method), key=lambda case: case.size, reverse=True)
    smallest = {kind(case): case.request for case in cases}
    requests = [*smallest.values(), GAPPY | {"method": method}]
    return requests, list(map(solve, requests))


@pytest.mark.parametrize(("method", "step"), STEPS)
def test_a_replaced_step_runs_wherever_the_plain_one_would(tmp_path, method, step):
    """It runs as often as with no stand-in at all, so no fast path goes round it."""
    (mine,), (requests, expected) = copies(tmp_path, method, [step]), sample(method)
    code = [Steps(method).defaults[step].__code__, mine.steps[step].__code__]
    answers, (ours, theirs) = calls(code, requests, [mine])
    assert (ours, theirs > 0) == (0, True)
    assert calls(code, requests, [mine, PLAIN]) == (answers, [0, theirs])
    assert answers == expected


def noisy(method, seed):
    """Columns of unlike ranges, with gaps, and classes that they only partly tell."""
    rng, rows = random.Random(seed), []
    for _ in range(30):
        x, y = rng.randint(0, 40), rng.randint(0, 9) / 8
        label = "ABC"[(x > 20) + (rng.random() < y)]
        cells = [(x, x + rng.randint(0, 6)) if method == "uncertain" else x, y, rng.choice("pq")]
        rows.append([*[None if rng.random() < 0.05 else cell for cell in cells], label])
    return table("uxn" if method == "uncertain" else "xxn", rows)


@pytest.mark.parametrize(("method", "step"), STEPS)
def test_no_stand_in_takes_a_step_s_usual_result_for_granted(method, step):
    default = Steps(method).defaults[step]

    def outcome(seed, *more):
        reading = {step: lambda *inputs: twisted(default(*inputs), random.Random(seed))}
        try:
            return answer(fit(method, noisy(method, seed), reading=[reading, *more]))
        except RefimplError as error:
            return type(error)

    for seed in (0, 1, 5):  # these three draw different slips
        assert outcome(seed) == outcome(seed, PLAIN)


@pytest.mark.parametrize("method", methods.METHODS)
def test_the_whole_starter_file_changes_no_golden_answer(tmp_path, method):
    mine = copies(tmp_path, method, Steps(method).defaults)
    assert mine[0].steps.keys() == Steps(method).defaults.keys()
    for case in golden(method):
        assert solve(case.request, reading=mine) == solve(case.request), case.name
