"""The derivation of a case-based classifier: S1's rounds, S2's tree, and S3's weights and vote."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from refimpl.case_based import Prediction
from refimpl.case_based.case_base import Cluster
from refimpl.core.errors import counted
from refimpl.core.schema import Value
from refimpl.core.tree import Node
from refimpl.show.explain.document import Block, Grid, Heading, Rule, Verdict
from refimpl.show.explain.figures import apart, brief, decimal, exact, listed
from refimpl.show.explain.formulas import STANDINGS
from refimpl.show.explain.teacher import Teacher
from refimpl.show.methods.case_based import distance_of, other_cases
from refimpl.show.places import Place
from refimpl.show.words import row_name
lazy from refimpl.show.svg.neighbours import draw_neighbours

MOST_FEATURES = 6
"""Past this many features, the table of neighbours has no column for each."""


class Explained(Teacher):
    standings = dict.fromkeys(["keeps", "free_features"], "claim") | {"distance": "standard"}
    scoring = ("gain", "split_information", "gain_ratio", "choose_feature")
    columns: Mapping[str, str] = {
        "gain_ratio": "gain ratio",
        "gain": "gain",
        "split_information": "split info",
        "conditional_entropy": "entropy left",
    }
    measures: Mapping[str, str] = {"votes": "total of votes"}

    def introduction(self) -> Iterator[Block]:
        yield from (STANDINGS, Heading("The gain ratio"))
        yield from self.rules(*self.scoring[:-1], "best_cuts", "midpoint")
        yield from (Heading("S1: selecting the features"), *self._selection())
        yield f"Selected: {self._names(self.model.selection.selected) or 'none'}."
        yield Heading("S2: clustering the cases")
        yield Rule("A node's cases are its cluster. A path uses each feature once.", "claim")
        yield from self.rules("cluster_rules", "contenders", "choose_feature")
        yield Heading("S3: weighing the features in a cluster")
        yield from self.rules("free_features", "feature_weights")

    def _selection(self) -> Iterator[Block]:
        _, ranking, rounds = self.model.selection
        if not self.settings.select_features:
            yield Rule("S1 is turned off, so every feature is kept.", "extension")
            return
        yield self.formulas.rule("rank")
        yield Grid(["feature", "gain ratio"], [[self.names[f], exact(ranking[f])] for f in ranking])
        if not rounds:
            yield Rule("No ratio is above 0, so all the features are kept.", "reading")
            return
        none = self._names(feature for feature in ranking if feature not in rounds[0].features)
        yield Rule(f"S12 drops those whose ratio is not above 0: {none or 'none'}.", "claim")
        yield from map(self.formulas.rule, ["accuracy", "keeps"])
        rows = []
        for features, dropped, accuracy, kept in rounds:
            name = "" if dropped is None else self.names[dropped]
            tried = f"without {name}" if name else "all that are left"
            verdict = f"{name} goes" if kept else f"{name} stays, and S1 ends"
            rows.append([tried, str(len(features)), exact(accuracy), name and verdict])
        last = max(number for number, each in enumerate(rounds) if each.kept)
        yield Grid(["tried", "features", "accuracy", "so"], rows, last)

    def winner_text(self, node: Node) -> str:
        if node.why.choice:
            return super().winner_text(node)
        return f"No feature takes part. {self.formulas.line('contenders')}"

    def leaf(self, place: Place) -> Iterator[Block]:
        selected = self.model.selection.selected
        cluster = self.model.case_base.cluster(place.path, place.node, selected)
        yield from super().leaf(place)
        yield f"A query's class comes from a vote among its {self._cases(cluster)}."
        yield self._weights(cluster)

    def query(self, values: Sequence[Value], prediction: Prediction) -> Iterator[Block]:
        (node, path, _, _), classes = prediction.cluster, self.classes
        first = "the class whose neighbour comes first"
        yield Verdict(self.contest(prediction.vote, lambda t: classes[t.label], "vote", first))
        yield self.way_table(Place(node, path), "no branch, and stops" if node.split else "a leaf")
        if node.split:
            yield from self.rules("next_branch")
        yield f"That cluster has {self._cases(prediction.cluster)}."
        yield from (self.formulas.rule("feature_weights"), self._weights(prediction.cluster))
        yield from self.rules("distance", "nearest", "ballots")
        yield self._neighbours(values, prediction)
        if self.formulas.are_ours("nearest"):
            last = prediction.nearest[-1].distance
            for case, label, power in other_cases(self.model, values, prediction, 1):
                who = f"{row_name(self.model.table, case)} ({classes[label]})"
                if power == last:
                    yield f"{who} is just as near, but the earlier row comes first."
                else:
                    yield f"The next nearest is {who}, at dᵖ = {apart(power, last)[0]}."
        yield partial(self._picture, values)

    def _picture(self, values: Sequence[Value]) -> str:
        return draw_neighbours(self.model, values)

    def _neighbours(self, values: Sequence[Value], prediction: Prediction) -> Grid:
        """The nearest cases: each one's vote and distance, and how it differs from the query."""
        table, spans, p = self.model.table, self.model.case_base.spans, self.settings.p
        weights, nearest = prediction.cluster.weighting.weights, prediction.nearest
        by_feature = "difference" in self.formulas.used_by("distance")
        features = list(weights) if by_feature and len(weights) <= MOST_FEATURES else []
        votes = self.steps.ballots([each.distance for each in nearest], self.settings.vote)
        rows = []
        for (case, label, power), vote in zip(nearest, votes, strict=True):
            own = table.values(case)
            deltas = [brief(self.steps.difference(values[f], own[f], spans[f])) for f in features]
            figures = [exact(vote), decimal(distance_of(power, p)), exact(power), *deltas]
            rows.append([row_name(table, case), self.classes[label], *figures])
        header = ["case", "class", "vote", "d", "dᵖ", *(f"δ {self.names[f]}" for f in features)]
        return Grid(header, rows, key=f"Here p = {p} and k = {self.settings.k}.")

    def _weights(self, cluster: Cluster) -> Block:
        """S32 to S34: each free feature's gain ratio on the cluster, and its weight."""
        scores, weights = cluster.weighting
        rows = [
            [self.names[s.feature], exact(weights.get(s.feature, "dropped")), exact(s.gain_ratio)]
            for s in scores
        ]
        grid = Grid(["feature", "weight", "gain ratio"], rows)
        return grid if weights else "No feature has a weight here."

    def _cases(self, cluster: Cluster) -> str:
        names = listed(row_name(self.model.table, case) for case in cluster.cases)
        return f"{counted(len(cluster.rows), 'case')}: {names}"

    def _names(self, features: Iterable[int]) -> str:
        return listed((self.names[feature] for feature in features), most=100)
