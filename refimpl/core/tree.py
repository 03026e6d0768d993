"""The nodes of a tree, each with the record of why it is what it is."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from refimpl.core.decisions import Check, Choice
from refimpl.core.information import Counts, proportions
from refimpl.exact import Rational


class Split(NamedTuple):
    """The question that a node asks. A nominal attribute has no `cuts`; x ≤ a cut goes left."""

    attribute: int
    cuts: tuple[Rational, ...] | None = None

    @property
    def cut(self) -> Rational | None:
        """The cut of a split that has at most one."""
        return self.cuts[0] if self.cuts else None

    def branch(self, values: Sequence[Any]) -> int | None:
        """The branch that a row takes, or None if its value is missing."""
        value: int | None = values[self.attribute]
        if value is None or self.cuts is None:
            return value
        return bisect_left(self.cuts, value)


class Contest(NamedTuple):
    """The method's `Score` for each attribute that was considered, and the `choice` among them."""

    scores: Sequence[Any] = ()
    choice: Choice[Any] | None = None


class Why:
    """How a node came to be. A model that was loaded from a file has an empty record.

    A record keeps no scores: it holds the node's `contest` again when they are asked for.
    """

    __slots__ = ("_contest", "_rows", "checks", "pruning", "raised_from", "replaced")

    def __init__(
        self,
        rows: Any = None,
        checks: Sequence[Check] = (),
        contest: Callable[[Any], Contest] | Contest | None = None,
        pruning: tuple[Check, ...] = (),
        replaced: Node | None = None,
        raised_from: Node | None = None,
    ) -> None:
        """Rows that take much room have `again`, a function that finds them, which is kept."""
        self._rows = getattr(rows, "again", None) or rows
        self._contest = contest
        self.checks = tuple(checks)
        """The stopping rules that were tried while the tree grew, in order."""
        self.pruning = pruning
        """The checks that were made after the tree had grown."""
        self.replaced = replaced
        """The split that stood here before pruning put this node in its place."""
        self.raised_from = raised_from
        """In a subtree that C4.5 raised: this node as it was before it took on more rows."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Why, ()

    @property
    def rows(self) -> Any:
        """The training rows that reach the node, or None if there is no record."""
        return self._rows() if callable(self._rows) else self._rows

    @property
    def _held(self) -> Contest:
        if callable(self._contest):
            self._contest = self._contest(self.rows)
        return self._contest or Contest()

    @property
    def scores(self) -> Sequence[Any]:
        """The method's `Score` for each attribute that was considered."""
        return self._held.scores

    @property
    def choice(self) -> Choice[Any] | None:
        """The contest among those scores."""
        return self._held.choice

    def after(self, checks: tuple[Check, ...], replaced: Node | None = None) -> Why:
        """The same record, after more pruning."""
        pruning, replaced = self.pruning + checks, replaced or self.replaced
        return Why(self._rows, self.checks, self._contest, pruning, replaced, self.raised_from)


NO_RECORD = Why()


class Node:
    """A leaf, which has a `stop` reason, or a `split` with `children` in branch order.

    `counts` is the training weight of each class, and `label` a position among the classes. A child
    is None only in the case-based tree. `shares` is kept only by the uncertain tree, where rows
    with a missing value were shared out. Nodes are never changed: pruning makes new ones.
    """

    def __init__(
        self,
        counts: Counts,
        label: int,
        *,
        stop: str | None = None,
        split: Split | None = None,
        children: Sequence[Node | None] = (),
        shares: Sequence[Rational] | None = None,
        why: Why = NO_RECORD,
    ) -> None:
        self.counts = tuple(counts)
        self.label = label
        self.stop = stop
        self.split = split
        self.children = children
        self.present = [child for child in children if child is not None]
        self.shares = shares
        self.why = why

    def __repr__(self) -> str:
        return f"<Node {self.split or self.stop}, label {self.label}>"

    @cached_property
    def weight(self) -> Rational:
        """The training weight of all classes together."""
        return sum(self.counts)

    @cached_property
    def proportions(self) -> list[Rational]:
        """Each class's part of the weight."""
        return proportions(self.counts)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first and from left to right."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.present)

    def leaves(self) -> list[Node]:
        """The leaves, from left to right."""
        return [node for node in self.walk() if node.split is None]

    def kept(self, children: Sequence[Node], *checks: Check) -> Node:
        """This split, having survived the pruning checks, with its pruned children."""
        why = self.why.after(checks)
        return Node(self.counts, self.label, split=self.split, children=children, why=why)

    def cut_back(self, stop: str, label: int) -> Node:
        """The leaf that pruning puts in place of this split."""
        return Node(self.counts, label, stop=stop, why=self.why.after((), replaced=self))


Path = tuple[tuple[Node, int], ...]
"""A way down from the root: each split that is passed, and the branch that is taken there."""


def tested_on(*paths: Path) -> list[int]:
    """The attribute of each split that the paths pass. One that they share counts once."""
    nodes = dict.fromkeys(node for path in paths for node, _ in path)
    return [node.split.attribute for node in nodes if node.split]
