"""S23 stops only when no feature is left, not when those left divide nothing."""

from refimpl.case_based.gain_ratios import Score

method, rule = "case-based", "case-based.stop.no-candidates"


def contenders(scores: list[Score]) -> list[Score]:
    """S23: every feature takes part; with none, stop."""
    return scores
