"""A tree as people see it, as plain data that becomes text, a picture or a list on a page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from refimpl.core.errors import counted
from refimpl.core.numerals import short_fraction, show_rounded
from refimpl.core.schema import Value
from refimpl.core.tree import Node, tested_on
from refimpl.methods import AnyModel
from refimpl.show.cuts import ShortCuts
from refimpl.show.methods import method_of
from refimpl.show.places import Place, children, history
from refimpl.show.words import PRUNED, branch_text, counts_text, is_blank

Kind = Literal["split", "leaf", "pruned", "blank"]
"""A `blank` leaf holds no rows, or those whose value is missing."""


class Item(NamedTuple):
    """All that a tree says about one node. `title` is a split's question or a leaf's class."""

    node: Node
    name: str
    depth: int
    kind: Kind
    branch: str
    title: str
    counts: str
    remarks: list[str]
    reached: bool
    """Whether any part of the query comes here."""
    below: list[Item]

    @property
    def lead(self) -> str:
        """The branch, as it stands before the title on one line."""
        if self.kind == "split":
            return self.branch and f"{self.branch}: "
        return f"{self.branch} → ".lstrip()

    @property
    def about(self) -> str:
        """The counts and the remarks, on one line."""
        return " · ".join([self.counts, *self.remarks])

    def walk(self) -> Iterator[Item]:
        """This item and all below it, parents first."""
        yield self
        for item in self.below:
            yield from item.walk()


class Outline:
    """A view of a model's tree.

    `empty` keeps the empty leaves that change no label, and `short` shortens long cuts. The way
    that a `query` takes is marked, and never folded away. `names` are those of the nodes.
    """

    def __init__(
        self,
        model: AnyModel,
        empty: bool = False,
        short: bool = False,
        query: Sequence[Value] | None = None,
        names: Mapping[Node, str] | None = None,
    ) -> None:
        self.schema, self.method, self.empty = model.schema, method_of(model), empty
        table, columns = model.table if short else None, range(len(model.schema.names))
        self.spell = [ShortCuts(table, column) for column in columns]
        self.root, self.names, self.folded = Place(model.tree), names or {}, 0
        ends = [] if query is None else self.method.ends(model.predict_values(query))
        self.weights = {place.node: weight for place, weight in ends}
        self.reached = {node for place, _ in ends for node, _ in place.path} | set(self.weights)

    def tree(self, place: Place, depth: int | None = None, grown: bool = False) -> Item:
        """The tree from a place, to so many levels. With `grown`, as it was before pruning."""
        (node, path), schema = place, self.schema
        below = [] if depth == 0 else children(place)
        if grown:
            below = [Place(history(child)[0], way) for child, way in below]
        shown = [child for child in below if not self._is_folded(child)]
        self.folded += len(below) - len(shown)
        branch, blank = "", not any(node.counts)
        if path and (above := path[-1][0].split):
            branch = branch_text(schema, above, path[-1][1], self.spell[above.attribute])
            blank |= is_blank(schema, above, path[-1][1])
        kind: Kind = "pruned" if node.stop in PRUNED else "blank" if blank else "leaf"
        title = schema.classes[node.label]
        if node.split:
            kind, title = "split", f"{schema.names[node.split.attribute]}?{' …' * (depth == 0)}"
        return Item(
            node=node,
            name=self.names.get(node, ""),
            depth=len(path),
            kind=kind,
            branch=branch,
            title=title,
            counts=counts_text(node.counts, schema.classes),
            remarks=list(filter(None, self._remarks(place))),
            reached=node in self.reached,
            below=[self.tree(child, depth and depth - 1, grown) for child in shown],
        )

    def _remarks(self, place: Place) -> Iterator[str]:
        yield self.method.reason(place.node)
        yield from self.method.remarks(place)
        if weight := self.weights.get(place.node):
            part = "all" if weight == 1 else short_fraction(weight) or show_rounded(weight)
            yield f"{part} of the query"

    def notes(self) -> list[str]:
        """What the trees that were made from this view leave out."""
        notes = []
        if self.folded:
            leaves = counted(self.folded, "empty leaf", "empty leaves")
            notes.append(f"Not shown: {leaves}, where a row takes the parent's most common class.")
        if any(spell.used for spell in self.spell):
            notes.append("Long cuts are shortened, but divide the training values alike.")
        return notes

    def _is_folded(self, place: Place) -> bool:
        """Whether it is an empty leaf that has its parent's class, or that no row can reach."""
        node, (parent, branch) = place.node, place.path[-1]
        if self.empty or any(node.counts) or node in self.reached or parent.split is None:
            return False
        known = parent.split.attribute in tested_on(place.path[:-1])
        usual = node.label == parent.label and parent.counts[node.label] == max(parent.counts)
        return usual or (known and is_blank(self.schema, parent.split, branch))
