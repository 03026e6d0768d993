"""The derivation of a C4.5 tree."""

from collections.abc import Iterator, Mapping

from refimpl.c45.choose import many_valued
from refimpl.c45.prune import ALLOWANCE
from refimpl.c45.splits import NoSplit, Score
from refimpl.core.errors import counted
from refimpl.core.information import totals
from refimpl.core.tree import Node
from refimpl.exact import ratio
from refimpl.show.explain.decisions import checks_table
from refimpl.show.explain.divisions import cut_text
from refimpl.show.explain.document import Block, Heading
from refimpl.show.explain.figures import Figure, decimal, exact, listed
from refimpl.show.explain.flow import FlowTeacher


class Explained(FlowTeacher):
    standings = dict.fromkeys(["best_cuts", "shares"], "standard")
    scoring = ("known_gain", "cut_penalty", "split_information", "gain_ratio", "choose_split")
    key: Mapping[str, str] = {
        "gain": "what the split gains, less any penalty",
        "K/W": "the part of the weight whose value is known",
        "H": "the entropy of the rows whose value is known",
        "penalty": "what a cut pays for being picked among many",
        "out": "why it is not in the running (small branches: no two of them weigh min_rows)",
    }

    def introduction(self) -> Iterator[Block]:
        yield Heading("Growing")
        yield from self.rules("stopping_rules", *self.scoring)
        yield Heading("A numeric attribute's cut, and missing values")
        yield from map(self.formulas.rule, ["least_side", "best_cuts", "threshold", "shares"])
        yield Heading("Afterwards")
        yield from self.rules("is_useless")
        if self.settings.prune:
            yield from self.rules("estimated_errors", "pruning_checks")

    def label(self, score: Score | NoSplit) -> str:
        return self.names[score.attribute] if isinstance(score, NoSplit) else super().label(score)

    def rows(self, node: Node) -> Iterator[dict[str, Figure | str]]:
        """There is a column for each figure that goes into a gain at this node."""
        scores = [each for each in node.why.scores if isinstance(each, Score)]
        running = set(map(id, node.why.choice.candidates if node.why.choice else scores))
        missing, cuts = any(s.missing for s in scores), any(s.best_cut for s in scores)
        low = "low gain" if self.formulas.are_ours("choose_split") else "by the rule"
        entropy = self.steps.entropy(node.counts)
        for score in node.why.scores:
            if isinstance(score, NoSplit):
                yield {"out": score.reason.replace("-", " ")}
                continue
            row = {"gain ratio": score.gain_ratio, "gain": score.gain}
            row["split info"] = score.split_information
            if missing:
                row["K/W"] = ratio(node.weight - score.missing, node.weight)
            if missing or cuts:
                row["H"] = self.steps.entropy(totals(score.branches)) if score.missing else entropy
            row["entropy left"] = self.steps.conditional_entropy(score.branches)
            if cuts:
                row["penalty"] = score.penalty
            if id(score) not in running or not score.valid:
                row["out"] = low if score.valid else "no gain"
            yield row

    def working(self, score: Score, node: Node) -> dict[str, Figure]:
        figures = {
            "entropy": self.steps.entropy(totals(score.branches)),
            "conditional_entropy": self.steps.conditional_entropy(score.branches),
            "gain": self.steps.gain(score.branches),
        }
        if score.missing or not self.formulas.are_ours("known_gain"):
            figures["known_gain"] = score.gain + score.penalty
        if score.best_cut:
            figures["cut_penalty"] = score.penalty
            figures["its gain, less the penalty"] = score.gain
        figures["split_information"] = score.split_information
        figures["gain_ratio"] = score.gain_ratio
        return figures

    def winner_text(self, node: Node) -> str:
        valid = [each for each in node.why.scores if isinstance(each, Score) and each.valid]
        text = super().winner_text(node) if valid else "No attribute offers a valid split."
        if node.why.choice and node.stop == "no-candidates":
            text += " But its gain ratio is not above 0."
        if not valid or not self.formulas.are_ours("choose_split"):
            return text
        values = {a: each.values for a, each in enumerate(self.model.schema.attributes)}
        left_out = many_valued(values, len(self.model.table))
        gains = [each.gain for each in valid if each.split.attribute not in left_out]
        if gains and valid[1:]:
            text += f" A gain is low if it is below {exact(self.steps.least_gain(gains))}, where "
            text += f"{self.formulas.line('least_gain')}."
        if many := listed(self.name(each) for each in valid if each.split.attribute in left_out):
            text += f" Left out of the average, for having so many values: {many}."
        return text

    def details(self, best: Score, node: Node) -> Iterator[Block]:
        if cut := best.best_cut:
            yield cut_text(self.model, best.split, counted(cut.possible, "possible cut"), cut.equal)
        if best.missing and node.split:
            yield f"A weight of {exact(best.missing)} lacks this value, and is shared out."

    def pruning(self, node: Node) -> Iterator[Block]:
        checks = node.why.pruning
        collapsing, estimates = checks[: len(checks) % 3], checks[len(checks) % 3 :]
        yield from checks_table(collapsing, self.formulas.line("is_useless"))
        if estimates and self.formulas.are_ours("pruning_checks"):
            (_, _, leaf, _, allowed), _, (_, _, branch, _, _) = estimates
            yield (
                f"The estimated errors are L ≈ {decimal(leaf or 0)} as a leaf, "
                f"T ≈ {decimal(float(allowed or 0) - ALLOWANCE)} for its tree's leaves, and "
                f"B ≈ {decimal(branch or 0)} for its heaviest branch, given all the rows."
            )
        yield from checks_table(estimates, self.formulas.line("pruning_checks"))
