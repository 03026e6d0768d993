"""S23 stops when the best gain ratio is below a threshold, here 1/10."""

from refimpl.case_based.gain_ratios import Score

method, rule = "case-based", "case-based.stop.no-candidates"


def contenders(scores: list[Score]) -> list[Score]:
    """S23: a feature takes part if its gain ratio is at least 1/10; with none, stop."""
    return [score for score in scores if 10 * score.gain_ratio >= 1]
