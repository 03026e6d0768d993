"""How the candidates at a node would divide its rows, and how the winner's cut was chosen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from refimpl.core.cuts import Cut, every_cut
from refimpl.core.errors import counted
from refimpl.core.information import Branches, Counts
from refimpl.core.numerals import show_value
from refimpl.core.rows import column
from refimpl.core.tree import Node, Split
from refimpl.exact import Rational
from refimpl.methods import AnyModel
from refimpl.show.explain.document import Block, Grid
from refimpl.show.explain.figures import brief, exact
from refimpl.show.words import MOST_CLASSES, branch_text, split_text

MOST_BRANCHES, MOST_CANDIDATES, MOST_CUTS = 6, 10, 12
"""Past these sizes, a table is no longer something to follow by eye."""


def divisions(model: AnyModel, node: Node, divided: Sequence[Branches]) -> list[Block]:
    """Each candidate's class counts by branch, or of many the winner's, while they are few."""
    rows, winner = [], node.why.choice and node.why.choice.winner
    for score, branches in zip(node.why.scores, divided, strict=True):
        held = [(branch, counts) for branch, counts in enumerate(branches) if any(counts)]
        if 0 < len(held) <= MOST_BRANCHES and (score is winner or len(divided) <= MOST_CANDIDATES):
            words = partial(branch_text, model.schema, score.split)
            parts = [f"{words(branch)} {_counts(node, counts)}" for branch, counts in held]
            rows.append([model.schema.names[score.split.attribute], ", ".join(parts)])
    return _if_few(node, Grid(["attribute", f"branches {_classes(model, node)}"], rows))


def cut_text(model: AnyModel, split: Split, among: str, equal: int) -> str:
    """Among which the cut was chosen, and the tie-break if one was needed."""
    tie = f", and the first of {equal} that are equally good" * (equal > 1)
    return f"{split_text(model.schema, split)} is the best of {among}{tie}."


def plain_cut(model: AnyModel, node: Node, best: Any) -> Iterator[Block]:
    """How the winner's plain split was cut, if it has a cut."""
    if found := best.candidate and best.candidate.best_cut:
        yield cut_text(model, best.split, counted(found.possible, "possible cut"), found.equal)
        if 1 < found.possible <= MOST_CUTS:
            cuts = every_cut(column(node.why.rows, best.split.attribute), range(len(node.counts)))
            yield from cuts_table(model, node, cuts, model.steps.midpoint, best.split)


def cuts_table(
    model: AnyModel, node: Node, cuts: Sequence[Cut], at: Callable[..., Rational], split: Split
) -> list[Block]:
    """Each cut's two sides and the entropy that it leaves. `at(low, high)` is where it lies."""
    points = [at(low, high) for low, high, _, _ in cuts]
    rows = [
        [show_value(point), exact(model.steps.conditional_entropy(sides))]
        + [_counts(node, side) for side in sides]
        for point, (_, _, *sides) in zip(points, cuts, strict=True)
    ]
    header = ["cut", "entropy left", f"≤ {_classes(model, node)}", ">"]
    marked = next((i for i, point in enumerate(points) if point == split.cut), None)
    return _if_few(node, Grid(header, rows, marked))


def _if_few(node: Node, grid: Grid) -> list[Block]:
    return [grid] if sum(map(bool, node.counts)) <= MOST_CLASSES else []


def _classes(model: AnyModel, node: Node) -> str:
    names = zip(model.schema.classes, node.counts, strict=True)
    return f"[{', '.join(name for name, count in names if count)}]"


def _counts(node: Node, counts: Counts) -> str:
    return f"[{', '.join(brief(c) for c, here in zip(counts, node.counts, strict=True) if here)}]"
