"""The named readings, with their code and what `python -m tests.readings` measured."""

import json
import textwrap
from pathlib import Path
from statistics import mean

from docs.live import ROOT, DocsError, listings
from docs.live.show import table
from refimpl.core.steps import Steps
from refimpl.readings import shipped


def figures():
    """`readings.json`."""
    return json.loads((ROOT / "docs/readings.json").read_text(encoding="utf-8"))


def named(*names):
    """A table of what these readings change, and then their files, folded."""
    measured = figures()
    if absent := [name for name in names if name not in measured["real"]]:
        raise DocsError(f"{absent[0]} is not measured; run `python -m tests.readings DATA`")
    rows = [_row(name, *measured["golden"][name], measured["real"][name]) for name in names]
    header = ["Reading", "Golden trees", "Real trees", "Labels", "Accuracy", "Cost"]
    files = [Path(shipped(name).file).relative_to(ROOT).as_posix() for name in names]
    code = textwrap.indent("\n\n".join(map(listings.file, files)), "    ")
    effects = f'<div class="effects" markdown>\n{table(header[: len(rows[0])], rows)}\n</div>'
    return f'{effects}\n\n??? example "Code"\n\n{code}\n'


def steps(method, *names):
    """Each step's name and file. The build fails if one is no step."""
    defaults, by_file = Steps(method).defaults, {}
    for name in names:
        file = defaults[name].__module__.removeprefix("refimpl.").replace(".", "/")
        by_file.setdefault(file, []).append(f"`{name}`")
    return "; ".join(f"{', '.join(each)} in `{file}.py`" for file, each in by_file.items())


def _row(name, changed, cases, by_set):
    sets = by_set.values()
    shares = [100 * changed / cases, *[mean(s[part] for s in sets) for part in ("trees", "labels")]]
    row = [f"`{name}`{{#{name}}}", *map(_share, shares)]
    accuracies, costs = ([s[part] for s in sets if part in s] for part in ("accuracy", "cost"))
    row.append(_change(mean(a - b for a, b, _ in accuracies), "", [s for *_, s in accuracies]))
    if costs:
        dearer = mean(100 * (a / b - 1) for a, b, _ in costs)
        row.append(_change(dearer, "%", [-sign for *_, sign in costs]))
    return row


def _share(percent):
    return "<1%" if 0 < percent < 1 else f"{percent:.0f}%"


def _change(amount, unit, verdicts):
    """The mean change, then on how many sets it is clearly better, and clearly worse."""
    size = f"{amount:+.1f}{unit}".replace("-", "−") if round(amount, 1) else "0"
    clear = [
        f"{mark}{verdicts.count(sign)}" for sign, mark in ((1, "▲"), (-1, "▼")) if sign in verdicts
    ]
    return " ".join([size, *clear])
