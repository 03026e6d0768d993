"""The steps of the uncertain tree that a reading may replace."""

from itertools import pairwise

from refimpl.core import standard
from refimpl.core.flow import probabilities
from refimpl.core.shares import shares
from refimpl.core.steps import Catalogue, Must
from refimpl.uncertain.choose import choose_attribute, is_candidate, objective
from refimpl.uncertain.leaves import leaf_label
from refimpl.uncertain.merge import leader, merged_cuts, parts, support
from refimpl.uncertain.prune import node_support, pruning_rules
from refimpl.uncertain.segments import cardinalities, segment_cuts
from refimpl.uncertain.values import cumulative

ASCENDING = Must("cuts from low to high", lambda cuts, *_: all(a < b for a, b in pairwise(cuts)))
A_TABLE = Must(
    "a mass of at least 0 for each class, in each of the len(cuts) + 1 branches",
    lambda table, _, cuts, classes: (
        [len(each) for each in table if min(each) >= 0] == [len(classes)] * (len(cuts) + 1)
    ),
)

CATALOGUE: Catalogue = {
    cumulative: Must(
        "a fraction from 0 to 1 that never falls as x rises", lambda p, *_: 0 <= p <= 1, rises=True
    ),
    segment_cuts: ASCENDING,
    cardinalities: A_TABLE,
    parts: Must("a number for each class", lambda each, masses, _: len(each) == len(masses)),
    support: None,
    leader: standard.A_CLASS,
    merged_cuts: ASCENDING,
    is_candidate: Must("True only if a branch has mass", lambda b, t: not b or any(map(any, t))),
    objective: None,
    choose_attribute: standard.A_CHOICE,
    node_support: None,
    pruning_rules: None,
    leaf_label: Must("a class's position", lambda label, path: 0 <= label < len(path[0])),
    shares: standard.SHARES,
    probabilities: standard.PROBABILITIES,
    **standard.INFORMATION,
    **standard.RATIOS,
    **standard.CUTS,
}
