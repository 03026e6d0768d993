"""S31 to S34, a cluster's feature weights [claim]: its gain ratios, normalized.

The claim is silent on a cluster in which every ratio is 0, as in any pure one. There we weigh the
features equally [reading]. We also round each weight, so that distances are fractions [reading].

>>> free_features(["noise", "heat", "age"], nominal_on_path=["noise"])
['heat', 'age']
>>> feature_weights({"heat": 3, "age": 1, "flow": 0})
{'heat': Fraction(3, 4), 'age': Fraction(1, 4)}
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from refimpl.core.rounding import rounded
from refimpl.exact import Number, Rational, ratio


def free_features(selected: Sequence[Any], nominal_on_path: Collection[Any]) -> list[Any]:
    """S31: the selected features, less the nominal ones that were tested on the way here."""
    return [feature for feature in selected if feature not in nominal_on_path]


def feature_weights(ratios: Mapping[Any, Number]) -> dict[Any, Rational]:
    """wₗ = the feature's gain ratio / the sum of them all; equal weights if that is 0"""
    useful = {feature: each for feature, each in ratios.items() if each > 0}  # S33
    if not useful:
        return {feature: ratio(1, len(ratios)) for feature in ratios}
    total = sum(useful.values())
    return {feature: rounded(ratio(each, total)) for feature, each in useful.items()}  # S34
