"""The derivation of a case-based classifier: S1's rounds, S2's tree, and S3's weights."""

from collections.abc import Iterable
from itertools import pairwise

from refimpl.case_based import Model
from refimpl.case_based.gain_ratios import Score
from refimpl.case_based.retrieve import Cluster
from refimpl.core.tree import Node, is_pure
from refimpl.show.explain import candidates
from refimpl.show.explain.candidates import winner_text
from refimpl.show.explain.checks import checks_table, comparisons
from refimpl.show.explain.document import Block, Grid, Heading, Paragraph
from refimpl.show.explain.figures import exact, listed
from refimpl.show.explain.leaves import READINGS, majority_text
from refimpl.show.places import Place, Places
from refimpl.show.rows import row_name
from refimpl.show.words import counted

_RATIO = ["gain", "split info", "gain ratio"]


def summary(model: Model, places: Places) -> list[Block]:
    return []


def introduction(model: Model) -> list[Block]:
    """S1, and what S2 does."""
    clustering = (
        "A node's cases are its cluster. A mixed cluster of at least min_cases is split on the "
        "largest gain ratio, and each feature is used once on a path."
    )
    return [
        Paragraph(READINGS),
        Heading("S1: selecting the features"),
        *_selection(model),
        Paragraph(f"Selected: {_names(model, model.selection.selected) or 'none'}."),
        Heading("S2: clustering the cases"),
        Paragraph(clustering, "claim"),
        Paragraph(
            "Gain ratio = (H − entropy left) / the entropy of the branches' sizes.", "standard"
        ),
    ]


def ranking_table(model: Model) -> Grid:
    """S11: the features by gain ratio, smallest first."""
    return Grid(["feature", *_RATIO], [_row(model, score) for score in model.selection.ranking])


def rounds_table(model: Model) -> Grid:
    """S13 to S16: each run of C4.5. The marked one has the features that were selected."""
    rows, rounds = [], model.selection.rounds
    for number, (features, dropped, accuracy, kept) in enumerate(rounds):
        without = "" if dropped is None else model.schema.names[dropped]
        verdict = "to match" if dropped is None else "no worse: drop it" if kept else "worse: stop"
        right = f"{int(accuracy * len(model.table)):,} of {len(model.table):,}"
        rows.append([str(number), without, str(len(features)), right, exact(accuracy), verdict])
    last_kept = max((i for i, each in enumerate(rounds) if each.kept), default=None)
    return Grid(["round", "without", "features", "right", "accuracy", "verdict"], rows, last_kept)


def scores_table(model: Model, node: Node) -> Grid:
    """The gain ratio of each feature that is still unused."""
    rows = [_row(model, score) for score in node.why.scores]
    return candidates.candidates_grid(node, ["candidate", *_RATIO], node.why.scores, rows)


def growing(model: Model, place: Place, whole: bool) -> list[Block]:
    """S21 to S26 at a node."""
    node, checks = place.node, comparisons(place.node.why.checks)
    blocks: list[Block] = [checks_table(checks, model.method)] if checks else []
    if node.why.choice:
        blocks += candidates.divisions(model, node)
        blocks += [scores_table(model, node), Paragraph(winner_text(model, node))]
        blocks += candidates.plain_cut(model, node)
    return blocks


def pruning(model: Model, node: Node) -> list[Block]:
    """The clustering tree is never pruned."""
    return []


def leaf(model: Model, place: Place) -> list[Block]:
    """The cluster's cases, its class and its weights."""
    cluster = model.case_base.cluster(place.path, place.node)
    text = f"Its cluster is {cases_text(model, cluster)}."
    if place.node.stop != "pure":
        text += f" {majority_text(model, place)} A query's class comes from the vote, though."
    return [Paragraph(text), *weighing(model, cluster)]


def cases_text(model: Model, cluster: Cluster) -> str:
    """How many cases a cluster has, and which."""
    names = listed(row_name(model.table, case) for case in cluster.cases)
    return f"{counted(len(cluster.cases), 'case')}: {names}"


def weights_table(model: Model, cluster: Cluster) -> Grid:
    """S32 to S34: each free feature's gain ratio on the cluster, and its weight."""
    scores, weights = cluster.weighting
    ratios = {score.feature: score.gain_ratio for score in scores}
    rows = [
        [
            model.schema.names[feature],
            exact(ratios.get(feature, 0)),
            exact(weights[feature]) if feature in weights else "dropped",
        ]
        for feature in ratios or weights
    ]
    return Grid(["feature", "gain ratio", "weight"], rows)


def weighing(model: Model, cluster: Cluster) -> list[Block]:
    """How the features weigh in a cluster, and why."""
    scores, weights = cluster.weighting
    if not weights:
        return [Paragraph("No feature is left to weigh (S31), so every distance is 0.", "reading")]
    if any(score.gain_ratio > 0 for score in scores):
        text = "A feature weighs its gain ratio on this cluster, over the sum of them (S31–S34)."
        rounding = Paragraph("Each weight is rounded, to a denominator of at most 10¹².", "reading")
        return [Paragraph(text, "claim"), weights_table(model, cluster), rounding]
    cause = "In a pure cluster" if is_pure(cluster.node.counts) else "Here"
    each = exact(next(iter(weights.values())))
    text = (
        f"{cause} every gain ratio is 0, so each feature weighs {each}: {_names(model, weights)}."
    )
    return [Paragraph(text, "reading")]


def _selection(model: Model) -> list[Block]:
    _, ranking, rounds = model.selection
    if not model.settings.select_features:
        return [Paragraph("S1 is turned off, so every feature is kept.", "extension")]
    blocks: list[Block] = [
        Paragraph("The features are ranked by gain ratio, smallest first (S11).", "claim"),
        ranking_table(model),
    ]
    if not rounds:
        return [*blocks, Paragraph("Every ratio is 0, so all the features are kept.", "reading")]
    useful = [score for score in ranking if score.feature in rounds[0].features]
    if any(a.gain_ratio == b.gain_ratio for a, b in pairwise(useful)):
        blocks.append(Paragraph("Of two that tie, the later column ranks first.", "reading"))
    zero = _names(model, (each.feature for each in ranking[: len(ranking) - len(useful)]))
    dropping = (
        f"{f'S12 drops those at 0: {zero}.' if zero else 'None is at 0, so S12 drops none.'} Then "
        "the weakest is dropped for as long as C4.5's accuracy is no worse (S13–S16)."
    )
    accuracy = "The accuracy is that of the default C4.5 tree on its own training rows."
    return [
        *blocks,
        Paragraph(dropping, "claim"),
        Paragraph(accuracy, "reading"),
        rounds_table(model),
    ]


def _row(model: Model, score: Score) -> list[str]:
    name = candidates.split_text(model, score.split)
    if score.candidate is None:
        return [name, "no split", "", "0"]
    return [name, *map(exact, (score.gain, score.split_information, score.gain_ratio))]


def _names(model: Model, features: Iterable[int]) -> str:
    return listed((model.schema.names[feature] for feature in features), most=100)
