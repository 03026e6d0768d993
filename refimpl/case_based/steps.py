"""The steps of the case-based classifier that a reading may replace: its own, and S1's C4.5's."""

from refimpl.c45.steps import CATALOGUE as C45
from refimpl.case_based.cluster import choose_feature, cluster_rules, contenders, default_min_cases
from refimpl.case_based.distance import difference, distance, span
from refimpl.case_based.retrieve import next_branch
from refimpl.case_based.select_features import accuracy, keeps, rank
from refimpl.case_based.vote import ballots, nearest, vote
from refimpl.case_based.weights import feature_weights, free_features
from refimpl.core import standard
from refimpl.core.splits import midpoint
from refimpl.core.steps import Catalogue, Must

CATALOGUE: Catalogue = {
    rank: Must("a list of all the features", lambda r, given: sorted(r) == sorted(given)),
    accuracy: None,
    keeps: None,
    default_min_cases: Must("a whole number above 0", lambda cases, _: cases > 0),
    cluster_rules: None,
    midpoint: standard.A_CUT,
    contenders: standard.SOME_OF_THEM,
    choose_feature: standard.A_CHOICE,
    next_branch: Must(
        "None, or a branch that has cases", lambda b, _, sizes: b is None or any(sizes[b:][:1])
    ),
    free_features: standard.SOME_OF_THEM,
    feature_weights: Must(
        "a dict of weights of at least 0, for some of the features",
        lambda w, ratios: all(f in ratios and w[f] >= 0 for f in w),
    ),
    span: standard.NOT_NEGATIVE,
    difference: None,
    distance: standard.NOT_NEGATIVE,
    nearest: Must(
        "a list of one or more positions among the distances",
        lambda chosen, given, _: bool(chosen) and set(chosen) <= set(range(len(given))),
    ),
    ballots: Must("a number for each neighbour", lambda b, given, _: len(b) == len(given)),
    vote: Must(
        "what `choose(tallies, …)` returns",
        lambda choice, labels, _: choice.winner.label in labels and standard.was_chosen(choice),
    ),
    **C45,
}
