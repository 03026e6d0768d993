"""The nodes of a tree, each with the record of why it is what it is."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

from refimpl.core.decisions import Check, Choice
from refimpl.core.schema import Value
from refimpl.exact import Rational, approximate, exponent, ratio, shifted


class Split(NamedTuple):
    """The question that a node asks. A nominal attribute has no `cuts`; x ≤ a cut goes left."""

    attribute: int
    cuts: tuple[Rational, ...] | None = None

    @property
    def cut(self) -> Rational | None:
        """The cut of a split that has at most one."""
        return self.cuts[0] if self.cuts else None

    def branch(self, values: Sequence[Value]) -> int | None:
        """The branch that a row takes, or None if its value is missing."""
        value = cast(Rational | None, values[self.attribute])
        if value is None or self.cuts is None:
            return cast(int | None, value)
        return bisect_left(self.cuts, value)


class Why(NamedTuple):
    """How a node came to be. A model that was loaded from a file has an empty record."""

    rows: Any = None
    """The training rows that reach the node: `Rows`, or a `Sample` in the uncertain tree."""
    checks: tuple[Check, ...] = ()
    """The stopping rules that were tried while the tree grew, in order."""
    scores: Sequence[Any] = ()
    """The method's `Score` for each attribute that was considered."""
    choice: Choice[Any] | None = None
    """The contest among those scores."""
    pruning: tuple[Check, ...] = ()
    """The checks that were made after the tree had grown."""
    replaced: "Node | None" = None
    """The split that stood here before pruning put this node in its place."""
    raised_from: "Node | None" = None
    """In a subtree that C4.5 raised: this node as it was before it took on more rows."""


NO_RECORD = Why()


class Node:
    """A leaf, which has a `stop` reason, or a `split` with `children` in branch order.

    `counts` is the training weight of each class, and `label` a position among the classes. A child
    is None only in the case-based tree. `shares` is kept only by the uncertain tree, where rows
    with a missing value were shared out. Nodes are never changed: pruning makes new ones.
    """

    def __init__(
        self,
        counts: tuple[Rational, ...],
        label: int,
        *,
        stop: str | None = None,
        split: Split | None = None,
        children: Sequence["Node | None"] = (),
        shares: Sequence[Rational] | None = None,
        why: Why = NO_RECORD,
    ) -> None:
        self.counts = counts
        self.label = label
        self.stop = stop
        self.split = split
        self.children = children
        self.shares = shares
        self.why = why

    def __repr__(self) -> str:
        return f"<Node {self.split or self.stop}, label {self.label}>"

    @cached_property
    def present(self) -> list["Node"]:
        """The children that exist."""
        return [child for child in self.children if child is not None]

    @cached_property
    def weight(self) -> Rational:
        """The training weight of all classes together."""
        return sum(self.counts)

    @cached_property
    def proportions(self) -> list[Rational]:
        """Each class's part of the weight, for a node that has any."""
        return [ratio(count, self.weight) for count in self.counts]

    @cached_property
    def rough_proportions(self) -> list[float]:
        """The same as floats, without the cost of adding long fractions."""
        fixed = fixed_point(self.counts, 64)
        total = sum(fixed)
        return [count / total for count in fixed]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first and from left to right."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.children:
                pending += filter(None, reversed(node.children))

    def leaves(self) -> list["Node"]:
        """The leaves, from left to right."""
        return [node for node in self.walk() if node.split is None]

    def kept(self, children: Sequence["Node"], *checks: Check) -> "Node":
        """This split, having survived the pruning checks, with its pruned children."""
        why = self.why._replace(pruning=self.why.pruning + checks)
        return Node(self.counts, self.label, split=self.split, children=children, why=why)

    def cut_back(self, stop: str, label: int) -> "Node":
        """The leaf that pruning puts in place of this split."""
        return Node(self.counts, label, stop=stop, why=self.why._replace(replaced=self))


Path = tuple[tuple[Node, int], ...]
"""A way down from the root: each split that is passed, and the branch that is taken there."""


def majority(counts: Sequence[Rational]) -> int:
    """The class with the largest count; the earlier one on a tie."""
    rough: Sequence[Rational | float]
    rough = list(map(approximate, counts)) if type(counts[0]) is not int else counts
    top = max(rough)
    if rough.count(top) == 1:  # rounding never reorders, so a clear lead in floats is a real one
        return rough.index(top)
    return counts.index(max(counts))


def is_pure(counts: Sequence[Rational]) -> bool:
    """Whether just one class has any weight."""
    return len(list(filter(None, counts))) == 1


def fixed_point(counts: Sequence[Rational], bits: int) -> list[int]:
    """Integers in the counts' proportions, the largest of them about `bits` long."""
    places = bits - max(exponent(count) for count in counts if count)
    return [shifted(count, places) for count in counts]
