"""S31 to S34, a cluster's feature weights [claim]: its gain ratios, normalized.

The claim is silent on a cluster in which every ratio is 0, as in any pure one. There we weigh the
features equally [reading]. We also round each weight, so that distances are fractions [reading].
"""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.case_based.gain_ratios import Score, gain_ratios
from refimpl.core.rounding import rounded
from refimpl.core.rows import Rows
from refimpl.core.tree import Path, is_pure
from refimpl.exact import Rational, ratio, real


class Weighting(NamedTuple):
    """S32's `scores`, and the `weights` of the features that are in use."""

    scores: Sequence[Score]
    weights: dict[int, Rational]


def free_features(selected: Sequence[int], path: Path) -> list[int]:
    """S31: the selected features, less the nominal ones that were tested on the way here."""
    tested = [node.split for node, _ in path if node.split]
    fixed = {split.attribute for split in tested if split.cuts is None}
    return [feature for feature in selected if feature not in fixed]


def feature_weights(cluster: Rows, features: Sequence[int]) -> Weighting:
    """S32 to S34: each feature's gain ratio on the cluster, divided by the sum of them."""
    scores = [] if is_pure(cluster.masses) else gain_ratios(cluster, features)  # S32
    ratios = {each.feature: each.gain_ratio for each in scores if each.gain_ratio > 0}  # S33
    if not ratios:
        return Weighting(scores, {feature: ratio(1, len(features)) for feature in features})
    total = sum(ratios.values())
    weights = [rounded(real(each) / total) for each in ratios.values()]  # S34
    return Weighting(scores, dict(zip(ratios, weights, strict=True)))
