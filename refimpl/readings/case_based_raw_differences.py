"""Numbers are compared in their own units."""

method, rule = "case-based", "case-based.numeric-difference"


def span(values: list[object]) -> int:
    """range = 1, whatever the values"""
    return 1
