"""How a C4.5 tree is shown."""

from refimpl.show.methods import Method


class Shown(Method):
    name = "The C4.5 tree"
    stopping, pruning = ("stopping_rules",), ("is_useless", "pruning_checks")
