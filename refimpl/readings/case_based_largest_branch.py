"""A query that fits no branch takes the largest."""

method, rule = "case-based", "case-based.retrieval"


def next_branch(branch: int, sizes: list[int]) -> int:
    """A query takes its own branch if that has cases, and otherwise the first of the largest."""
    return branch if sizes[branch] else sizes.index(max(sizes))
