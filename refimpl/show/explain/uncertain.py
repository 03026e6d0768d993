"""The derivation of a tree for uncertain attributes."""

from collections.abc import Iterator, Mapping
from functools import partial

from refimpl.core.errors import counted
from refimpl.core.numerals import show_value
from refimpl.core.rows import Cells, column, missing
from refimpl.core.tree import Node, Split
from refimpl.show.explain.divisions import MOST_CUTS, cut_text, cuts_table
from refimpl.show.explain.document import Block, Grid, Heading, Rule
from refimpl.show.explain.figures import Figure, exact, listed
from refimpl.show.explain.flow import FlowTeacher
from refimpl.show.explain.formulas import STANDINGS
from refimpl.show.words import branch_text
from refimpl.uncertain.binary import allowed_cuts
from refimpl.uncertain.choose import Score
from refimpl.uncertain.merge import join_alike, join_light
from refimpl.uncertain.values import Cuts
lazy from refimpl.show.svg.intervals import draw_intervals

MOST_SEGMENTS, _ENDS, MOST_COLUMNS = 16, 3, 6
"""A longer table keeps only its ends, unless its node is the only one that was asked for."""


class Explained(FlowTeacher):
    standings = dict.fromkeys(["cardinalities"], "standard")
    key: Mapping[str, str] = {"objective": "the score that decides, by the formula below"}
    columns: Mapping[str, str] = {
        "objective": "objective",
        "gain": "gain",
        "split_information": "split info",
    }
    scoring = ("objective", "choose_attribute")

    def introduction(self) -> Iterator[Block]:
        yield from (STANDINGS, Heading("Step 2: sorting and merging"))
        if self.formulas.are_ours("segment_cuts"):
            yield Rule("The end points of an attribute's values make its segments.", "reading")
        yield from self.rules("segment_cuts", "cardinalities")
        if self.settings.split == "binary":
            text = "This is done afresh at every node, which takes one cut with min_mass each side."
            yield from (Rule(text, "extension"), self.formulas.rule("best_cuts"))
        else:
            yield Rule("This is done once, and each segment left is a branch.", "reading")
            if self.settings.merge is not None:
                yield from self.rules("merged_cuts")
            for attribute, (_, kind, _) in enumerate(self.model.schema.attributes):
                if kind != "nominal":
                    yield from self._merging(attribute)
        yield Heading("Steps 3 to 10: growing")
        yield "A row goes down each branch with a part of its weight. Mass sums weight."
        yield from self.rules("is_candidate", *self.scoring)
        yield from self.rules("pruning_rules", "leaf_label", "shares")

    def _merging(self, attribute: int) -> Iterator[Block]:
        """An attribute's segments, what each pass leaves, and the groups at the end."""
        root, merge, bind = self.model.tree, self.settings.merge, self.steps.bind
        cells, classes = bind(column)(root.why.rows, attribute), range(len(self.classes))
        cuts = self.steps.segment_cuts(cells)
        yield Heading(f"{self.names[attribute]}: {counted(len(cuts) + 1, 'segment')}")
        yield self._segments(root, attribute, cells, cuts)
        left = self.steps.merged_cuts(cells, cuts, classes, merge)
        if merge is not None and self.formulas.are_ours("merged_cuts"):
            table = self.steps.cardinalities(cells, cuts, classes)
            alike = bind(join_alike)(cuts, table, root.counts)
            table = self.steps.cardinalities(cells, alike, classes)
            passes = alike, bind(join_light)(alike, table, root.counts, merge), left
            joins = "one leader", f"support below {exact(merge)}", "one leader again"
            rows = [
                [join, f"{len(kept) + 1:,}", listed(map(show_value, kept), most=4) or "none"]
                for join, kept in zip(joins, passes, strict=True)
            ]
            yield Grid(["joining by", "groups", "cuts left"], rows)
        if len(left) != len(cuts):
            yield from ("After merging:", self._segments(root, attribute, cells, left))
        if len(bind(missing)(cells)) < len(cells):
            yield partial(self._picture, root, attribute, cells, left)

    def _segments(self, node: Node, attribute: int, cells: Cells, cuts: Cuts) -> Grid:
        """PC(segment, class), with each segment's leader and support. Of many, the two ends."""
        hidden, shown = len(cuts) + 1 - 2 * _ENDS, cuts
        if len(cuts) >= MOST_SEGMENTS and not self.whole:
            shown = [*cuts[:_ENDS], *cuts[-_ENDS:]]
        table = self.steps.cardinalities(cells, shown, range(len(self.classes)))
        labels = [label for label, count in enumerate(node.counts) if count]
        if len(labels) > MOST_COLUMNS:
            labels = []
        rows, totals = [], self.model.tree.counts
        for i, masses in enumerate(table):
            name = branch_text(self.model.schema, Split(attribute, tuple(shown)), i)
            if shown is not cuts and i == _ENDS:
                name = f"{hidden:,} more, together"
            leader = support = ""
            if any(masses):
                leader = self.classes[self.steps.leader(masses, totals)]
                support = exact(self.steps.support(masses, totals))
            figures = sum(masses), *(masses[label] for label in labels)
            rows.append([name, leader, support, *map(exact, figures)])
        by_class = [f"PC({self.classes[label]})" for label in labels]
        return Grid(["segment", "leader", "support", "sum", *by_class], rows)

    def working(self, score: Score, node: Node) -> dict[str, Figure]:
        return super().working(score, node) | {"objective": score.objective}

    def details(self, best: Score, node: Node) -> Iterator[Block]:
        (attribute, chosen), bind = best.split, self.steps.bind
        cells = bind(column)(node.why.rows, attribute)
        if blanks := len(bind(missing)(cells)):
            yield f"The value is missing in {counted(blanks, 'row')}, shared out before scoring."
        if chosen is None:
            return
        cuts = self.steps.segment_cuts(cells) if self.settings.split == "binary" else chosen
        if self.settings.split == "binary":
            yield cut_text(self.model, best.split, "the cuts that min_mass allows", best.equal_cuts)
            if 1 < len(cuts) <= MOST_CUTS:
                classes = range(len(self.classes))
                allowed = bind(allowed_cuts)(cells, cuts, classes, self.settings.min_mass)
                yield from cuts_table(self.model, node, allowed, min, best.split)
        yield partial(self._picture, node, attribute, cells, chosen)
        yield self._segments(node, attribute, cells, cuts if self.whole else chosen)

    def _picture(self, node: Node, attribute: int, cells: Cells, cuts: Cuts) -> str:
        return draw_intervals(self.model, node, attribute, cells, cuts)
