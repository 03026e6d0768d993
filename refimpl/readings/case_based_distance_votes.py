"""Nearer neighbours count for more."""

method, rule = "case-based", "case-based.equal-votes"
params = {"vote": "distance"}
