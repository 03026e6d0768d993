"""What the four methods' explanations share. Each method's own part is in the file named for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, ClassVar

from refimpl.core.decisions import Choice
from refimpl.core.information import Branches, totals
from refimpl.core.schema import Value
from refimpl.core.tree import Node
from refimpl.methods import AnyModel
from refimpl.show.explain.decisions import checks_table, contest_text
from refimpl.show.explain.divisions import MOST_CANDIDATES, divisions, plain_cut
from refimpl.show.explain.document import Block, Grid, NodeName
from refimpl.show.explain.figures import Figure, brief, decimal, exact, listed
from refimpl.show.explain.formulas import Formulas
from refimpl.show.methods import method_of
from refimpl.show.outline import Outline
from refimpl.show.places import Place, Places
from refimpl.show.words import conditions, split_text


class Teacher(ABC):
    """Explains one model. With `whole`, no table is cut short."""

    standings: ClassVar[Mapping[str, str]] = {}
    scoring: Sequence[str]
    """The steps that the contest at a node calls. The last of them picks the winner."""
    measures: Mapping[str, str] = {}
    """What a contest's criteria are called, where their fields' names will not do."""
    columns: Mapping[str, str]
    """The steps whose figures the table of scores has, and their headings. The first decides."""
    key: Mapping[str, str] = {}
    """What the columns of the scores mean, where their names do not say."""

    def __init__(self, model: Any, whole: bool = False) -> None:
        self.model, self.whole = model, whole
        self.steps, self.settings = model.steps, model.settings
        self.names, self.classes = model.schema.names, model.schema.classes
        self.places, self.method = Places(model), method_of(model)
        self.formulas = Formulas(model.steps, self.standings)

    def summary(self) -> Iterable[Block]:
        """What a reader asks first of this kind of tree."""
        return ()

    @abstractmethod
    def introduction(self) -> Iterable[Block]:
        """The formulas, and all that the method does before it grows its tree."""

    @abstractmethod
    def query(self, values: Sequence[Value], prediction: Any) -> Iterable[Block]:
        """How a prediction came about."""

    def branches(self, score: Any) -> Branches:
        """The class counts of a candidate's branches; none if it has no split."""
        return [*score.candidate.branches, score.candidate.blank] if score.candidate else []

    def working(self, score: Any, node: Node) -> dict[str, Figure]:
        """What each step gives for a candidate. A figure that no step gives has words for a key."""
        steps, branches = self.steps, self.branches(score)
        gain, information = steps.gain(branches), steps.split_information(branches)
        return {
            "entropy": steps.entropy(totals(branches)),
            "conditional_entropy": steps.conditional_entropy(branches),
            "gain": gain,
            "split_information": information,
            "gain_ratio": steps.gain_ratio(gain, information),
        }

    def rows(self, node: Node) -> Iterator[Mapping[str, Figure | str]]:
        """Each candidate's row among the scores, by column, for the steps that are in use."""
        used = self.formulas.used_by(*self.scoring)
        columns = {step: heading for step, heading in self.columns.items() if step in used}
        for score in node.why.scores:
            figures = self.working(score, node) if self.branches(score) else {}
            yield {heading: figures.get(step, "no split") for step, heading in columns.items()}

    def details(self, best: Any, node: Node) -> Iterable[Block]:
        """How the winner got its cut, and what becomes of its missing values."""
        return plain_cut(self.model, node, best)

    def pruning(self, node: Node) -> Iterable[Block]:
        """The checks of a split that were made after the tree had grown."""
        return ()

    def rules(self, *names: str) -> list[Block]:
        """The formulas of these steps, and of those that they call."""
        return [*map(self.formulas.rule, self.formulas.used_by(*names))]

    def growing(self, node: Node) -> Iterator[Block]:
        """The contest at a node, and the checks that might stop it."""
        if node.why.scores:
            yield from (self.winner_text(node), self.scores_table(node))
        if (choice := node.why.choice) and self.branches(best := choice.winner):
            used = self.formulas.used_by(*self.scoring)
            rows = [
                [brief(figure), self.formulas.line(step) if step in used else step]
                for step, figure in self.working(best, node).items()
                if step in used or " " in step
            ]
            yield Grid([self.name(best), "by the formula"], rows)
            yield from divisions(self.model, node, [*map(self.branches, node.why.scores)])
            yield from self.details(best, node)
        rules = map(self.formulas.line, self.formulas.used_by(*self.method.stopping))
        yield from checks_table(node.why.checks, " · ".join(rules))

    def drawing(self, top: Place, depth: int | None = None, grown: bool = False) -> list[Block]:
        """The tree from a place, with its nodes' names, and what it leaves out."""
        outline = Outline(self.model, names=self.places.names)
        return [outline.tree(top, depth, grown), *outline.notes()]

    def name(self, score: Any) -> str:
        """A candidate's attribute."""
        return str(self.names[score.split.attribute])

    def label(self, score: Any) -> str:
        """The same, with its cut."""
        return split_text(self.model.schema, score.split)

    def scores_table(self, node: Node) -> Grid:
        """A row for each candidate, in which the winner is marked."""
        scores, winner = node.why.scores, node.why.choice and node.why.choice.winner
        found = list(self.rows(node))
        header = list(dict.fromkeys(c for row in sorted(found, key=len)[::-1] for c in row))
        spell = exact if len(scores) <= MOST_CANDIDATES else decimal
        rows = [
            [self.label(score), *(spell(row.get(column, "")) for column in header)]
            for score, row in zip(scores, found, strict=True)
        ]
        key = "; ".join(f"{column}: {self.key[column]}" for column in header if column in self.key)
        marked = next((i for i, score in enumerate(scores) if score is winner), None)
        return Grid(["candidate", *header], rows, marked, key and f"{key}.")

    def winner_text(self, node: Node) -> str:
        """Which attribute won, and by what."""
        if not (choice := node.why.choice):
            return "No attribute is chosen."
        text = self.contest(choice, self.name, self.scoring[-1], "the earlier attribute")
        if 1 < len(choice.candidates) < len(node.why.scores):
            text = f"Of the {len(choice.candidates)} in the running, {text}"
        return text

    def contest(self, choice: Choice[Any], name: Callable[[Any], str], step: str, last: str) -> str:
        """A contest that this step held. Its `last` tie-break is known only if the step is ours."""
        if self.formulas.are_ours(step):
            return contest_text(choice, name, self.measures, last)
        text = contest_text(choice, name, self.measures, "the one that the rule picks")
        return f"{text} The rule: {self.formulas.line(step)}"

    def leaf(self, place: Place) -> Iterable[Block]:
        """Why a leaf has its class."""
        counts, label = place.source.counts, place.node.label
        whose = "the" if place.source is place.node else "its parent's"
        if replaced := [s for s in ("leaf_label", "majority") if not self.formulas.are_ours(s)]:
            return ["Its class comes from:", self.formulas.rule(replaced[0])]
        if place.node.stop == "pure":
            return []
        tied = [self.classes[i] for i, count in enumerate(counts) if count == counts[label]]
        tie = f": {listed(tied)} tie, and the earlier class wins" * (len(tied) > 1)
        return [f"It takes {whose} most common class, {self.classes[label]}{tie}."]

    def way_table(self, place: Place, end: str) -> Grid:
        """A query's way: each split with the branch that it takes, and what happens at the end."""
        nodes = [*(above for above, _ in place.path), place.node]
        steps = zip(nodes, [*conditions(self.model.schema, place.path), end], strict=True)
        return Grid(["node", "it takes"], [[self.link(node), way] for node, way in steps])

    def link(self, node: Node) -> NodeName:
        """A node's name, for a table."""
        return NodeName(self.places.names[node])


def teacher_of(model: AnyModel, whole: bool = False) -> Teacher:
    """The teacher of this model's method."""
    module = import_module(f"{__package__}.{model.method.replace('-', '_')}")
    teacher: Teacher = module.Explained(model, whole)
    return teacher
