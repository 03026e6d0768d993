"""The extra node is a placeholder, and a row whose value is missing goes no further."""

method, rule = "cost-sensitive", "shared.blank-branch"


def blank_branch(without_value: list[object]) -> list[object]:
    """The extra branch holds no rows."""
    return []
