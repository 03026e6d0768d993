"""Limits [reading]: past these, refimpl refuses at once instead of running out of time."""

from refimpl.core.errors import LimitExceeded
from refimpl.exact import order

MAX_DIGITS = 100
MAX_EXPONENT = 400
MAX_CLASSES = 1_000
MAX_VALUES = 10_000
MAX_DEPTH = 200
MAX_NODES = 200_000
MAX_PRECISION = order.MAX_PRECISION
"""Decimal digits spent on telling two unequal scores apart."""


class Budget:
    """Counts the nodes of one growing tree."""

    def __init__(self, advice: str) -> None:
        self.nodes = 1
        self.advice = advice

    def add_children(self, count: int, depth: int) -> None:
        """Allow a node at `depth` (the root is 0) to have `count` children, or refuse."""
        self.nodes += count
        if depth >= MAX_DEPTH:
            raise LimitExceeded(f"the tree passes the depth limit of {MAX_DEPTH}; {self.advice}")
        if self.nodes > MAX_NODES:
            raise LimitExceeded(f"the tree passes the limit of {MAX_NODES:,} nodes; {self.advice}")
