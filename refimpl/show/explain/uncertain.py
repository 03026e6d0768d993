"""The derivation of a tree for uncertain attributes."""

from functools import partial

from refimpl.core.numerals import show_value
from refimpl.core.tree import Node
from refimpl.show.explain import candidates
from refimpl.show.explain.candidates import winner_text
from refimpl.show.explain.checks import checks_table, comparisons
from refimpl.show.explain.document import Block, Grid, Heading, Paragraph, Picture
from refimpl.show.explain.figures import exact, excerpt
from refimpl.show.explain.leaves import READINGS, majority_text
from refimpl.show.places import Place, Places
from refimpl.show.segments import Pooled, pooled
from refimpl.show.words import counted
from refimpl.uncertain import Model
from refimpl.uncertain.binary import Cuts
from refimpl.uncertain.choose import Score

MOST_SEGMENTS = 16
"""A longer table is cut short, unless its node is the only one that was asked for."""
MOST_COLUMNS = 8


def summary(model: Model, places: Places) -> list[Block]:
    return []


def introduction(model: Model) -> list[Block]:
    """What segments and cardinalities are; with `segments`, also step 2 for each attribute."""
    blocks: list[Block] = [
        Paragraph(READINGS),
        Heading("Step 2: pooling and sorting"),
        Paragraph(
            "A value is spread evenly over its interval. The end points of an attribute's values "
            "cut it into segments, and those that hold nothing are dropped.",
            "reading",
        ),
        Paragraph(
            "The probabilistic cardinality PC(segment, class) sums, over that class's rows, the "
            "row's weight × the probability that its value lies in the segment.",
            "standard",
        ),
    ]
    if model.settings.split == "binary":
        text = (
            "This is done afresh at every node. Of the cuts between segments that leave a mass of "
            f"{exact(model.settings.min_mass)} on each side, the one that leaves the least entropy "
            "is the attribute's split."
        )
        blocks.append(Paragraph(text, "extension"))
    else:
        blocks.append(Paragraph("This is done once, and each segment is a branch.", "claim"))
        for attribute, (name, kind, _) in enumerate(model.schema.attributes):
            if kind != "nominal":
                blocks += _segments(model, model.tree, attribute, f"{name} has", MOST_SEGMENTS)
    choosing = (
        "At a node, the largest gain ratio wins, even 0. A row then goes down each branch with its "
        "weight × the probability that its value lies there. Mass is summed weight."
    )
    return [*blocks, Heading("Steps 3 to 10: growing"), Paragraph(choosing, "reading")]


def segments_table(model: Model, node: Node, attribute: int, most: int | None = None) -> Grid:
    """PC(segment, class) and the probability sum, over the node's rows whose value is known."""
    return _table(model, node, attribute, pooled(model, node, attribute), most)


def scores_table(model: Model, node: Node) -> Grid:
    """Each candidate's gain, split information and gain ratio."""
    rows = [
        [
            candidates.split_text(model, score.split),
            f"{len(score.division.cuts) + 1:,}",
            *map(exact, (score.gain, score.split_information, score.gain_ratio)),
        ]
        for score in node.why.scores
    ]
    header = ["candidate", "branches", "gain", "split info", "gain ratio"]
    return candidates.candidates_grid(node, header, node.why.scores, rows)


def growing(model: Model, place: Place, whole: bool) -> list[Block]:
    """The two pruning rules, the scores, and the winner's segments."""
    node, blocks = place.node, list[Block]()
    if comparisons(node.why.checks):
        rule = "The node is pruned as soon as one of these holds."
        blocks += [Paragraph(rule, "reading"), checks_table(node.why.checks)]
    if node.why.choice is None:
        return blocks
    best: Score = node.why.choice.winner
    split, name = best.split, model.schema.names[best.split.attribute]
    text = winner_text(model, node) + candidates.equal_cuts_text(model, split, best.equal_cuts)
    blocks += [scores_table(model, node), Paragraph(text, "reading")]
    most = None if whole else MOST_SEGMENTS
    blocks += _segments(model, node, split.attribute, f"Here {name} has", most)
    if missing := best.division.missing:
        text = (
            f"The value is missing in {counted(len(missing), 'row')}, whose weight goes down every "
            "branch in proportion to the known mass. The scores count it there."
        )
        blocks.append(Paragraph(text, "reading"))
    return blocks


def pruning(model: Model, node: Node) -> list[Block]:
    """All the pruning is done while the tree grows."""
    return []


def leaf(model: Model, place: Place) -> list[Block]:
    """Why a leaf has its class."""
    return [] if place.node.stop == "pure" else [Paragraph(majority_text(model, place), "reading")]


def _segments(model: Model, node: Node, attribute: int, lead: str, most: int | None) -> list[Block]:
    found = pooled(model, node, attribute)
    if not found.masses:
        return [Paragraph(f"{lead} no known value.")]
    nominal = model.schema.attributes[attribute].kind == "nominal"
    text = f"{lead} {counted(len(found.masses), 'value' if nominal else 'segment')}:"
    picture = [] if nominal else [Picture(partial(_draw, model, node, attribute, found))]
    return [Paragraph(text), *picture, _table(model, node, attribute, found, most)]


def _draw(model: Model, node: Node, attribute: int, found: Pooled) -> str:
    from refimpl.show.svg.intervals import draw_intervals

    return draw_intervals(model, node, attribute, found)


def _table(model: Model, node: Node, attribute: int, found: Pooled, most: int | None) -> Grid:
    present = [label for label, count in enumerate(node.counts) if count]
    labels = present if len(present) <= MOST_COLUMNS else []
    header = ["segment", *(f"PC({model.schema.classes[label]})" for label in labels), "sum"]
    entropies, chosen = _cuts(model, node, attribute, found)
    header += ["entropy left by a cut after it"] * bool(entropies)
    shown = excerpt(range(len(found.masses)), most)
    if chosen is not None and chosen not in shown:
        gap = shown.index(None)
        shown[gap : gap + 1] = [None, chosen, None]
    rows = []
    for i in shown:
        if i is None:
            rows.append(["⋮"] + [""] * (len(header) - 1))
            continue
        masses = [found.masses[i][label] for label in labels]
        cells = [exact(mass) if mass else "0" for mass in (*masses, found.total(i))]
        rows.append([_segment_text(model, attribute, found, i), *cells])
        rows[-1] += [entropies.get(i, "")] * bool(entropies)
    return Grid(header, rows, None if chosen is None else shown.index(chosen))


def _cuts(
    model: Model, node: Node, attribute: int, found: Pooled
) -> tuple[dict[int, str], int | None]:
    """For a binary split: the entropy that each allowed cut leaves, if few, and the best."""
    scores = [score for score in node.why.scores if score.division.attribute == attribute]
    if model.settings.split != "binary" or not scores or scores[0].split.cuts is None:
        return {}, None
    chosen = found.segments.cuts().index(scores[0].division.cuts[0])
    if len(found.masses) > MOST_SEGMENTS:
        return {}, chosen
    cuts = Cuts(node.why.rows, attribute, model.settings.min_mass)
    return {cut: exact(cuts.at(cut).entropy) for cut in cuts.allowed}, chosen


def _segment_text(model: Model, attribute: int, found: Pooled, segment: int) -> str:
    if values := model.schema.attributes[attribute].values:
        return values[segment]
    ends, position = found.segments.ends, found.segments.kept[segment]
    high = show_value(ends[position] * found.unit)
    return f"({show_value(ends[position - 1] * found.unit)}, {high}]" if position else f"{{{high}}}"
