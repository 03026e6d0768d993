"""The end points are only the places where a node's single cut may go."""

method, rule = "uncertain", "uncertain.branch-per-segment"
params = {"split": "binary"}
