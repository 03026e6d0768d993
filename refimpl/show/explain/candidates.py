"""How the candidates at a node would divide its rows."""

from collections.abc import Sequence
from typing import Any

from refimpl.core.cuts import every_cut
from refimpl.core.information import Branches, conditional_entropy, entropy
from refimpl.core.numerals import show_value
from refimpl.core.splits import midpoint
from refimpl.core.tree import Node, Split
from refimpl.exact import Rational
from refimpl.methods import AnyModel
from refimpl.show.explain.checks import contest_text
from refimpl.show.explain.document import Block, Grid, Paragraph
from refimpl.show.explain.figures import brief, equals, exact
from refimpl.show.words import MOST_CLASSES, branch_text, counted

MOST_BRANCHES = 6
MOST_CANDIDATES = 10
MOST_CUTS = 12
"""Past these sizes, a table is no longer something to follow by eye."""


def split_text(model: AnyModel, split: Split) -> str:
    """The attribute, with its cut if it has just one: "crp ≤ 15"."""
    name = model.schema.names[split.attribute]
    return f"{name} ≤ {show_value(split.cuts[0])}" if split.cuts and len(split.cuts) == 1 else name


def candidates_grid(
    node: Node, header: Sequence[str], scores: Sequence[Any], rows: Sequence[Sequence[str]]
) -> Grid:
    """A table with a row for each of the scores, in which the node's winner is marked."""
    winner = node.why.choice.winner if node.why.choice else None
    return Grid(header, rows, next((i for i, s in enumerate(scores) if s is winner), None))


def winner_text(model: AnyModel, node: Node, objective: str = "score") -> str:
    """Which attribute won at the node, and by what."""
    assert node.why.choice is not None
    names = model.schema.names
    return contest_text(
        node.why.choice, lambda s: names[s.split.attribute], "the earlier attribute", objective
    )


def equal_cuts_text(model: AnyModel, split: Split, equal: int) -> str:
    """The tie-break among an attribute's best cuts, where one was needed."""
    if equal == 1:
        return ""
    return f" {equal} cuts of {model.schema.names[split.attribute]} tie exactly; the lowest wins."


def divisions_table(model: AnyModel, node: Node) -> Grid:
    """Each candidate's class counts by branch, and the entropy that they leave."""
    scores, rows = [], []
    for score in node.why.scores:
        if branches := _branches(node, score):
            scores.append(score)
            left = exact(conditional_entropy(branches))
            name = model.schema.names[score.split.attribute]
            rows.append([name, _branches_text(model, node, score.split, branches), left])
    header = ["attribute", f"branches [{_classes_text(model, node)}]", "entropy left"]
    return candidates_grid(node, header, scores, rows)


def divisions(model: AnyModel, node: Node) -> list[Block]:
    """The node's entropy, with the table of divisions if the classes are few."""
    text = f"Their entropy, in bits, is H {equals(entropy(node.counts))}."
    if len(_present(node)) > MOST_CLASSES or not (table := divisions_table(model, node)).rows:
        return [Paragraph(text)]
    if len(table.rows) > MOST_CANDIDATES and table.marked is not None:
        winner = Grid(table.header, [table.rows[table.marked]])
        return [Paragraph(f"{text} The best candidate would divide them like this:"), winner]
    return [Paragraph(f"{text} Each candidate would divide them like this:"), table]


def cuts_table(model: AnyModel, node: Node, attribute: int) -> Grid:
    """Every cut of a numeric attribute's plain split, with the best one marked."""
    rows = node.why.rows
    column, cuts = rows.table.columns[attribute], list(every_cut(rows, attribute))
    best = next(s.candidate.best_cut.cut for s in node.why.scores if s.split.attribute == attribute)
    lines = [
        [
            show_value(midpoint(column, cut)),
            _counts_text(node, cut.left),
            _counts_text(node, cut.right),
            exact(cut.entropy),
        ]
        for cut in cuts
    ]
    header = ["cut", f"≤ [{_classes_text(model, node)}]", ">", "entropy left"]
    return Grid(header, lines, cuts.index(best))


def plain_cut(model: AnyModel, node: Node) -> list[Block]:
    """How the winner's cut was chosen, if it has one and there was a choice."""
    assert node.why.choice is not None
    split, _, best = node.why.choice.winner.candidate
    if best is None or best.possible == 1:
        return []
    text = (
        f"Of the {best.possible:,} midpoints between neighbouring values, "
        f"{split_text(model, split)} leaves the least entropy among the rows whose value is known."
    )
    paragraph = Paragraph(text + equal_cuts_text(model, split, best.equal), "reading")
    if best.possible > MOST_CUTS or len(_present(node)) > MOST_CLASSES:
        return [paragraph]
    return [paragraph, cuts_table(model, node, split.attribute)]


def _branches(node: Node, score: Any) -> Branches:
    """The class counts of a plain split's branches or of a C4.5 split's; none if it is neither."""
    masses = getattr(getattr(score, "candidate", score), "branches", ())
    return [node.why.rows.unscaled(branch) for branch in masses]


def _branches_text(model: AnyModel, node: Node, split: Split, branches: Branches) -> str:
    held = [(branch, counts) for branch, counts in enumerate(branches) if any(counts)]
    if len(held) > MOST_BRANCHES:
        return f"{counted(len(held), 'branch', 'branches')} with rows"
    return ", ".join(
        f"{branch_text(model.schema, split, branch)} {_counts_text(node, counts)}"
        for branch, counts in held
    )


def _present(node: Node) -> list[int]:
    return [label for label, count in enumerate(node.counts) if count]


def _classes_text(model: AnyModel, node: Node) -> str:
    return ", ".join(model.schema.classes[label] for label in _present(node))


def _counts_text(node: Node, counts: Sequence[Rational]) -> str:
    return f"[{', '.join(brief(counts[label]) for label in _present(node))}]"
