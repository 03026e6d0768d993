"""To merge the values is only to pool them, so that every segment is a branch."""

method, rule = "uncertain", "uncertain.merge-alike"
params = {"merge": None}
