"""A node is pruned only if all the conditions that are on hold."""

method, rule = "cost-sensitive", "cost-sensitive.param.prune-when"
params = {"prune_when": "all"}
