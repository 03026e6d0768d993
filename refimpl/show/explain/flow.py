"""How a query's weight flows down C4.5's tree or the uncertain one, and what it adds up to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from refimpl.core.flow import Arrival, Prediction
from refimpl.core.schema import Value
from refimpl.exact import proved_equal
from refimpl.show.explain.decisions import UNPROVED
from refimpl.show.explain.document import Block, Grid, NodeName, Paragraph, Verdict
from refimpl.show.explain.figures import brief, decimal, exact, listed
from refimpl.show.explain.teacher import Teacher
from refimpl.show.places import Place
from refimpl.show.words import MOST_CLASSES, counts_text, way_text

MOST_ARRIVALS = 12


def flow(teacher: Teacher, values: Sequence[Value], prediction: Prediction) -> Iterator[Block]:
    """The way that all of the query takes, where it divides, and the classes' probabilities."""
    label, chances, arrivals = prediction
    forks = [_fork(a, b) for a, b in pairwise(arrivals)]
    path, end, _ = first = arrivals[0]
    fork = min(forks, key=lambda place: len(place.path), default=Place(end, path))
    if forks:
        top = decimal(chances[label])
        tied = [c for c, p in chances.items() if decimal(p) == top and p == chances[label]]
        proved = all(proved_equal(chances[c], chances[label]) for c in tied[1:])
        tie = f" {listed(tied)} tie{'' if proved else f' ({UNPROVED})'}, and the earlier wins."
        yield Verdict(
            f"It is divided among {len(arrivals):,} leaves, which give {label} "
            f"the largest probability, {exact(chances[label])}.{tie * (len(tied) > 1)}"
        )
    else:
        name = teacher.places.name(end)
        whose = "Its" if first.source is end else "It has no rows; its parent's"
        counts = counts_text(first.source.counts, teacher.classes)
        yield Verdict(f"All of it reaches leaf {name}, of class {label}. {whose} rows: {counts}.")
    yield teacher.way_table(fork, "several branches" if forks else f"⇒ {label}")
    if forks:
        divided = sorted({node.split.attribute for node, _ in forks if node.split})
        missing = listed(teacher.names[a] for a in divided if values[a] is None)
        spanning = listed(teacher.names[a] for a in divided if values[a] is not None)
        causes = [
            f"A missing value is shared out among the branches: {missing}." * bool(missing),
            f"An interval goes down each branch that it spans: {spanning}." * bool(spanning),
        ]
        yield from (
            Paragraph(" ".join(causes).strip()),
            _arrivals(teacher, prediction, len(fork.path)),
        )
    few = len(chances) <= MOST_CLASSES
    shown = [name for name, chance in chances.items() if few or float(chance) or name == label]
    yield teacher.formulas.rule("probabilities")
    yield Grid(
        ["class", "probability"], [[c, exact(chances[c])] for c in shown], shown.index(label)
    )


def _fork(a: Arrival, b: Arrival) -> Place:
    """The split at which two ways part."""
    depth = next(i for i, (x, y) in enumerate(zip(a.path, b.path, strict=False)) if x != y)
    return Place(a.path[depth][0], a.path[:depth])


def _arrivals(teacher: Teacher, prediction: Prediction, shared: int) -> Grid:
    """The weight at each leaf, or at the heaviest of many, and what it adds to the winner."""
    label, chances, arrivals = prediction
    heaviest = sorted(arrivals, key=lambda each: -float(each.weight))
    shown, rest = {each.leaf for each in heaviest[:MOST_ARRIVALS]}, heaviest[MOST_ARRIVALS:]

    def figures(part: Sequence[Arrival]) -> list[str]:
        weights, leaves = [a.weight for a in part], [a.source.counts for a in part]
        adds = teacher.steps.probabilities(weights, leaves)[teacher.classes.index(label)]
        return [brief(sum(map(float, weights)) if part[1:] else weights[0]), brief(adds)]

    rows = [
        [
            NodeName(teacher.places.name(each.leaf)),
            way_text(teacher.model.schema, each.path[shared:]),
            counts_text(each.source.counts, teacher.classes)
            + " (its parent's)" * (each.source is not each.leaf),
            *figures([each]),
        ]
        for each in arrivals
        if each.leaf in shown
    ]
    rows += [["", f"{len(rest):,} lighter", "", *figures(rest)]] if rest else []
    rows.append(["total", "", "", "1", brief(chances[label])])
    header = ["leaf", "way from there", "training rows", "weight", f"to P({label})"]
    columns = len(header) - (not teacher.formulas.are_ours("probabilities"))
    return Grid(header[:columns], [row[:columns] for row in rows])
