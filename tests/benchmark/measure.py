"""Timing calls and processes, and laying out the figures."""

import gc
import json
import os
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent.parent
REFIMPL = [sys.executable, "-m", "refimpl"]

# A child's peak memory counts its parent's at the fork, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
with open(sys.argv[1], "w") as report:
    print([time.perf_counter() - start, megabytes], file=report)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def take_turns(runs, rounds=7, seconds=4):
    """Each run's medians. The runs take turns, so that a busy spell slows them all alike.

    A run returns a tuple of figures, its seconds first. It has no more turns once it has used up
    its seconds.
    """
    figures = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            if sum(each[0] for each in figures[name]) < seconds:
                figures[name].append(run())
    return {name: [*map(median, zip(*rows, strict=True))] for name, rows in figures.items()}


def time_calls(calls, **limits):
    """The median seconds of each call, with the cycle collector's first pass over what it made."""

    def timed(call):
        gc.collect()
        start = time.perf_counter()
        _kept_until_timed = call()
        gc.collect(0)
        return (time.perf_counter() - start,)

    runs = {name: lambda call=call: timed(call) for name, call in calls.items()}
    return {name: figures[0] for name, figures in take_turns(runs, **limits).items()}


def allocated(call):
    """The most megabytes that the call holds at one time."""
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def process(command, scratch, stdin=os.devnull):
    """A whole command's seconds, peak megabytes and output."""
    report = scratch / "report.json"
    # These two hold NumPy to an old kernel on some machines, which would be unfair to the peers.
    env = {
        k: v for k, v in os.environ.items() if k not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    }
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    with Path(stdin).open("rb") as source:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, report, *command],
            stdin=source,
            capture_output=True,
            cwd=scratch,
            env=env | {"PYTHONPATH": str(ROOT)},
        )
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr.decode()}")
    return *json.loads(report.read_text()), done.stdout.decode()


def figure(number):
    """Two significant digits, or a whole number."""
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def times(ratio):
    return f"{figure(ratio)}×"


def markdown(header, rows):
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
