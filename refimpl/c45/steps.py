"""The steps of C4.5 that a reading may replace."""

from refimpl.c45.choose import choose_split, least_gain
from refimpl.c45.collapse import is_useless
from refimpl.c45.estimate import estimated_errors
from refimpl.c45.grow import stopping_rules
from refimpl.c45.prune import pruning_checks
from refimpl.c45.splits import cut_penalty, known_gain, least_side, threshold
from refimpl.core import standard
from refimpl.core.flow import probabilities
from refimpl.core.shares import shares
from refimpl.core.steps import Catalogue, Must

CATALOGUE: Catalogue = {
    **standard.INFORMATION,
    **standard.RATIOS,
    **standard.CUTS,
    stopping_rules: standard.STOPS_WHEN_EMPTY,
    known_gain: None,
    least_side: standard.NOT_NEGATIVE,
    cut_penalty: None,
    threshold: standard.A_CUT,
    least_gain: None,
    choose_split: standard.A_CHOICE,
    shares: standard.SHARES,
    is_useless: None,
    estimated_errors: Must("a number from 0 to 10¹⁰⁰", lambda errors, *_: 0 <= errors <= 1e100),
    pruning_checks: None,
    probabilities: standard.PROBABILITIES,
}
