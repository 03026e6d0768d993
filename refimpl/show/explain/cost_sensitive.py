"""The derivation of a cost-sensitive tree."""

from refimpl.core.information import Counts, conditional_entropy, entropy
from refimpl.core.numerals import show_value
from refimpl.core.tree import Node
from refimpl.cost_sensitive import Model
from refimpl.cost_sensitive.average_gain import number_of_values
from refimpl.cost_sensitive.choose import Score
from refimpl.cost_sensitive.labels import cheapest, takes_cheapest
from refimpl.cost_sensitive.misclassification import largest_split_cost
from refimpl.cost_sensitive.test_cost import PAID, standardized_test_cost, total_test_cost
from refimpl.exact import ratio
from refimpl.show.explain import candidates
from refimpl.show.explain.checks import checks_table, comparisons, contest_text
from refimpl.show.explain.document import Block, Grid, Heading, NodeName, Paragraph, Working
from refimpl.show.explain.figures import brief, decimal, equals, exact, factor, listed
from refimpl.show.explain.leaves import READINGS, labelled_by, majority_text
from refimpl.show.methods.cost_sensitive import Shown
from refimpl.show.places import Place, Places, descendants

MOST_IN_MATRIX = 8

OBJECTIVES = {
    "standardized": ("f", "f = (2^g − 1) / ((1 + T)(1 + M))"),
    "eg2": ("EG2 score", "EG2 score = (2^gain − 1) / (tc + 1)"),
    "gain": ("gain", "gain = H − entropy left"),
}
"""Each objective's name and formula."""


def summary(model: Model, places: Places) -> list[Block]:
    """The tests that the tree orders, the one that costs most per training row first."""
    orders: dict[int, list[Place]] = {}
    for place in descendants(places.root):
        if (split := place.node.split) and split.attribute not in place.tested:
            orders.setdefault(split.attribute, []).append(place)
    names, rows = model.schema.names, []
    for attribute, at in orders.items():
        price = Shown(model).price(at[0])
        part = ratio(sum(place.node.weight for place in at), model.tree.weight)
        busiest = NodeName(places.name(max(at, key=lambda place: place.node.weight).node))
        figures = [show_value(price), f"{decimal(100 * part, 3)}%", decimal(price * part)]
        rows.append((price * part, [names[attribute], *figures, busiest]))
    rows.sort(key=lambda row: -row[0])
    never = listed(name for attribute, name in enumerate(names) if attribute not in orders)
    text = (
        f"It orders {len(orders)} of the {len(names):,} tests, which cost a training row "
        f"{decimal(sum(cost for cost, _ in rows))} on average."
    )
    header = ["test", "price", "rows tested", "cost per row", "most at node"]
    return [
        Heading("The tests that the tree orders"),
        Paragraph(text + f" It never orders {never}." * bool(never)),
        *[Grid(header, [row for _, row in rows])] * bool(rows),
    ]


def introduction(model: Model) -> list[Block]:
    """Step 1's costs, and the formulas of step 6."""
    name, formula = OBJECTIVES[model.settings.objective]
    beta = brief(model.settings.correction)
    return [
        Paragraph(READINGS),
        Heading("Step 1: the costs"),
        Paragraph("A test has a price tc, a wait w and a factor α for its resources.", "claim"),
        Paragraph("Its standardized cost is T = tc/tc_max + (w/w_max)/α.", "reading"),
        tests_table(model),
        *_mistakes(model),
        Heading("Step 6: the scores"),
        Paragraph(
            "An attribute with k values earns an average gain g. Emc(S) is what its branches' "
            "mistakes cost per row, if each branch takes its cheapest class.",
            "reading",
        ),
        Working(
            [
                f"g = max(0, H − β × entropy left) / k, with β = {beta}",
                "M = Emc(S) / the largest Emc(S) at the root",
                formula,
            ]
        ),
        Paragraph(f"The largest {name} wins.", "claim" if name == "f" else "extension"),
        Paragraph("A tie goes to the smaller M, the smaller T, the earlier attribute.", "reading"),
    ]


def tests_table(model: Model) -> Grid:
    """Each attribute's test, with its total and standardized costs."""
    tests = model.costs.tests
    rows = [
        [
            name,
            show_value(test.cost),
            show_value(test.wait) + " (blocking)" * test.blocking,
            show_value(test.resources),
            exact(total_test_cost(test)),
            exact(standardized_test_cost(test, tests)),
        ]
        for name, test in zip(model.schema.names, tests, strict=True)
    ]
    return Grid(["test", "tc", "w", "α", "tc + w/α", "T"], rows)


def matrix_table(model: Model) -> Grid:
    """The cost of predicting each class, by the actual one."""
    classes = model.schema.classes
    rows = zip(classes, model.costs.matrix, strict=True)
    header = ["predicted", *(f"if {name}" for name in classes)]
    return Grid(header, [[name, *map(show_value, costs)] for name, costs in rows])


def scores_table(model: Model, node: Node) -> Grid:
    """Each candidate's k, g, T, Emc(S), M and f."""
    rows = [
        [
            candidates.split_text(model, score.split),
            str(number_of_values(score.candidate.branches)),
            *map(exact, (score.average_gain, score.test_cost, score.split_cost)),
            *map(exact, (score.cost_ratio, score.objective)),
        ]
        for score in node.why.scores
    ]
    header = ["candidate", "k", "g", "T", "Emc(S)", "M", OBJECTIVES[model.settings.objective][0]]
    return candidates.candidates_grid(node, header, node.why.scores, rows)


def winner_text(model: Model, node: Node) -> str:
    """Which attribute won, and by what."""
    return candidates.winner_text(model, node, OBJECTIVES[model.settings.objective][0])


def growing(model: Model, place: Place, whole: bool) -> list[Block]:
    """Steps 6 to 9 at a node: the scores, the winner, and the three pruning conditions."""
    node = place.node
    if node.why.choice is None:
        return []
    blocks = [*candidates.divisions(model, node), scores_table(model, node)]
    if paid := [score for score in node.why.scores if score.test is PAID]:
        names = listed(model.schema.names[score.split.attribute] for score in paid)
        blocks.append(Paragraph(f"Tested above, and so paid for: {names}.", "extension"))
    need = "one of these holds" if model.settings.prune_when == "any" else "all that are on hold"
    return [
        *blocks,
        Paragraph(winner_text(model, node)),
        Paragraph("In full, by our formulas for the patent's lost ones:", "reading"),
        _working(model, node, node.why.choice.winner),
        *candidates.plain_cut(model, node),
        Paragraph(f"Before it branches, the node is pruned if {need}.", "reading"),
        checks_table(comparisons(node.why.checks)),
    ]


def pruning(model: Model, node: Node) -> list[Block]:
    """Post-pruning's check of a split."""
    if not node.why.pruning:
        return []
    text = (
        "As a leaf it would cost its mistakes, and one more imagined. As a split it costs what its "
        "branches do, and the test for each row unless that was paid for above."
    )
    return [Heading("Post-pruning"), Paragraph(text, "extension"), checks_table(node.why.pruning)]


def labels_table(model: Model, counts: Counts) -> Grid:
    """What each class would cost per row, as the label of these rows."""
    choice = cheapest(counts, model.costs.matrix)
    shown = [each for each in choice.candidates if each.rows or each is choice.winner]
    shown = list(choice.candidates) if len(counts) <= MOST_IN_MATRIX else shown
    rows = [[model.schema.classes[a], exact(n), exact(cost)] for a, cost, n in shown]
    return Grid(["label", "rows", "expected cost"], rows, shown.index(choice.winner))


def leaf(model: Model, place: Place) -> list[Block]:
    """Why a leaf has its class."""
    stop, source = place.node.stop or "", labelled_by(place)
    if stop == "pure":
        return []
    if not takes_cheapest(stop, model.settings.labels):
        return [Paragraph(majority_text(model, place), "reading" if stop == "empty" else "claim")]
    choice, classes = cheapest(source.counts, model.costs.matrix), model.schema.classes
    standing = "extension" if stop in ("empty", "no-candidates", "total-cost") else "reading"
    whose = "the" if source is place.node else "its parent's"
    return [
        Paragraph(f"It takes {whose} cheapest class.", standing),
        labels_table(model, source.counts),
        Paragraph(contest_text(choice, lambda each: classes[each.label], "the earlier class")),
    ]


def _mistakes(model: Model) -> list[Block]:
    mistakes = model.settings.misclassification
    if not mistakes:
        return [Paragraph("No costs of mistakes were given, so each costs 1.", "reading")]
    if len(model.schema.classes) <= MOST_IN_MATRIX:
        return [Paragraph("A mistake has a price too.", "claim"), matrix_table(model)]
    rows = [[predicted, actual, show_value(cost)] for actual, predicted, cost in mistakes]
    return [
        Paragraph("A mistake has a price too; one that is not listed costs 1."),
        Grid(["predicted", "actual", "cost"], rows),
    ]


def _working(model: Model, node: Node, best: Score) -> Working:
    """The winner's row of the table, with the figures put into the formulas."""
    branches, g, t, m = best.candidate.branches, best.average_gain, best.test_cost, best.cost_ratio
    root = model.tree.why.scores
    largest = largest_split_cost((each.candidate.branches for each in root), model.costs.matrix)
    before, left = brief(entropy(node.counts)), brief(conditional_entropy(branches))
    beta, k = brief(model.settings.correction), number_of_values(branches)
    lines = [f"g = max(0, {before} − {beta} × {left}) / {k} {equals(g)}"]
    if largest:
        lines.append(f"M = {factor(best.split_cost)} / {factor(largest)} {equals(m)}")
    else:
        lines.append("M = 0, as every Emc(S) at the root is 0")
    if model.settings.objective == "standardized":
        below = f"(1 + {brief(t)})(1 + {brief(m)})"
        lines.append(f"f = (2^{factor(g)} − 1) / ({below}) {equals(best.objective)}")
    return Working(lines)
