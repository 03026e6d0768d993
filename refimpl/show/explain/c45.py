"""The derivation of a C4.5 tree."""

from refimpl.c45 import Model
from refimpl.c45.choose import average_gain, many_valued, valid_splits
from refimpl.c45.collapse import errors
from refimpl.c45.prune import ALLOWANCE
from refimpl.c45.splits import NoSplit, Score, known_gain
from refimpl.core.tree import Node
from refimpl.exact import ratio
from refimpl.show.explain import candidates
from refimpl.show.explain.checks import checks_table, comparisons
from refimpl.show.explain.document import Block, Grid, Heading, Paragraph, Working
from refimpl.show.explain.figures import brief, decimal, equals, exact, factor, listed
from refimpl.show.explain.leaves import majority_text
from refimpl.show.places import Place, Places

NO_SPLIT = {
    "small-branches": "no two branches of min_rows",
    "few-known": "too few known values",
    "no-cut": "no possible cut",
}


def summary(model: Model, places: Places) -> list[Block]:
    return []


def introduction(model: Model) -> list[Block]:
    """The three passes, and the formulas that the tables use."""
    formulas = [
        "gain       = known part of the weight × (H − entropy left) − penalty",
        "penalty    = log₂(possible cuts) / weight, for a numeric attribute",
        "split info = the entropy of the branches' sizes, and of the missing part",
        "gain ratio = gain / split info",
    ]
    growing = (
        "The tree grows from the root. Of the splits whose gain is at least the average less "
        "0.001, the largest gain ratio wins, if it is above 0."
    )
    after = "Then a split collapses into a leaf if it gets no more training rows right than one."
    if model.settings.prune:
        after += (
            " Last, from the bottom up, each split is pruned by U(n, e), a pessimistic estimate of "
            "the errors of a leaf that gets e of its n rows wrong. L is the estimate for the node "
            "as a leaf, T for its leaves, and B for those of its heaviest branch if that took all "
            "the rows. It becomes a leaf if L is within 0.1 of both others. Failing that, the "
            "branch is raised in its place if B is within 0.1 of T."
        )
    return [Paragraph(growing, "standard"), Working(formulas), Paragraph(after, "standard")]


def scores_table(model: Model, node: Node) -> Grid:
    """Each attribute's gain, split information and gain ratio, or why it takes no part."""
    choice = node.why.choice
    running = {score.split.attribute for score in choice.candidates} if choice else set()
    rows = []
    for score in node.why.scores:
        if isinstance(score, NoSplit):
            rows.append([model.schema.names[score.attribute], "", "", "", NO_SPLIT[score.reason]])
        elif not score.valid:
            name = candidates.split_text(model, score.split)
            rows.append([name, exact(score.gain), "", "", "the penalty takes all its gain"])
        else:
            out = "gain below average" * (bool(choice) and score.split.attribute not in running)
            figures = map(exact, (score.gain, score.split_information, score.gain_ratio))
            rows.append([candidates.split_text(model, score.split), *figures, out])
    header = ["candidate", "gain", "split info", "gain ratio", "out, because"]
    if not any(row[-1] for row in rows):
        header, rows = header[:-1], [row[:-1] for row in rows]
    return candidates.candidates_grid(node, header, node.why.scores, rows)


def winner_text(model: Model, node: Node) -> str:
    """The average gain, then which of the splits that reach it won; or why none did."""
    valid, left_out = valid_splits(node.why.scores), many_valued(node.why.rows.table)
    average = average_gain(valid, left_out)
    if not valid:
        return "No attribute offers a valid split."
    if average is None:
        return "Only attributes with very many values offer a split, so there is no average gain."
    many = [model.schema.names[s.split.attribute] for s in valid if s.split.attribute in left_out]
    without = f", leaving out {listed(many)} for having 0.3·N values or more" if many else ""
    text = f"The average gain is {exact(average)}{without}. Of the splits that reach it, "
    text = (text if valid[1:] else "") + candidates.winner_text(model, node)
    return text + " But its gain ratio is not above 0." * (node.stop == "no-candidates")


def growing(model: Model, place: Place, whole: bool) -> list[Block]:
    """The stopping rule, the scores and the winner."""
    node, choice = place.node, place.node.why.choice
    blocks: list[Block] = [checks_table(node.why.checks)] if comparisons(node.why.checks) else []
    if node.why.scores:
        blocks += candidates.divisions(model, node)
        blocks += [scores_table(model, node), Paragraph(winner_text(model, node))]
    if choice and node.split:
        blocks += _working(model, node, choice.winner)
    return blocks


def pruning(model: Model, node: Node) -> list[Block]:
    """The check for collapsing, then the three estimates."""
    if not (checks := node.why.pruning):
        return []
    estimates = [check for check in checks if check.rule != "collapsed"]
    blocks: list[Block] = [
        Heading(
            "Collapsing and pruning" if checks[3:] else "Pruning" if estimates else "Collapsing"
        )
    ]
    if estimates:
        (_, _, as_leaf, _, allowed), _, (_, _, as_branch, _, _) = estimates
        assert as_leaf is not None and as_branch is not None and isinstance(allowed, float)
        estimate = f"U({decimal(node.weight)}, {decimal(errors(node))})"
        lines = [
            f"L = {estimate} ≈ {decimal(as_leaf)} as a leaf",
            f"T ≈ {decimal(allowed - ALLOWANCE)} for its leaves",
            f"B ≈ {decimal(as_branch)} for its heaviest branch, given all the rows",
        ]
        blocks.append(Working(lines))
    return [*blocks, checks_table(checks)]


def leaf(model: Model, place: Place) -> list[Block]:
    """Why a leaf has its class."""
    return [] if place.node.stop == "pure" else [Paragraph(majority_text(model, place))]


def _working(model: Model, node: Node, best: Score) -> list[Block]:
    """The winner's row of the table, worked out; then its cut, and its missing values."""
    lines, notes = [], []
    if cut := best.best_cut:
        before = brief(known_gain(best.branches, best.missing))
        lines.append(
            f"gain = {before} − log₂({cut.possible}) / {factor(node.weight)} {equals(best.gain)}"
        )
        among = (
            f"the best of {cut.possible:,} possible cuts" if cut.possible > 1 else "the only cut"
        )
        notes.append(
            f"{candidates.split_text(model, best.split)} is {among}, moved down from the midpoint "
            f"to a training value.{candidates.equal_cuts_text(model, best.split, cut.equal)}"
        )
    quotient = f"{factor(best.gain)} / {factor(best.split_information)}"
    lines.append(f"gain ratio = {quotient} {equals(best.gain_ratio)}")
    if best.missing:
        notes.append(
            f"A weight of {exact(ratio(best.missing, node.why.rows.scale))} lacks this value, and "
            "goes down every branch in proportion to the known weight."
        )
    return [Working(lines), Paragraph(" ".join(notes))] if notes else [Working(lines)]
