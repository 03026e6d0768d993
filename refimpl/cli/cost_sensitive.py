"""What the commands say of the cost-sensitive tree's costs, before a fit and after it."""

from collections.abc import Iterator, Mapping
from typing import Any

from refimpl.core.numerals import show_rounded, show_value
from refimpl.core.table import Table
from refimpl.cost_sensitive import Model
from refimpl.cost_sensitive.contest import test_costs
from refimpl.cost_sensitive.costs import lay_out
from refimpl.cost_sensitive.labels import label_contest
from refimpl.exact import ratio
from refimpl.methods import Setup


def remarks(params: Mapping[str, Any], setup: Setup, table: Table) -> Iterator[str]:
    """The attributes that were given no price, and the given thresholds that can never hold."""
    _, settings, steps = setup
    (matrix, tests), listed = lay_out(settings, table.schema), params.get("tests", {})
    if unpriced := [name for name in table.schema.names if "cost" not in listed.get(name, ())]:
        yield f"the default price of 1 for {', '.join(unpriced) if listed else 'every test'}"
    if "pruning_conditions" in steps.replaced:
        return
    never = "{} {} can never hold, as {} {}".format
    limit, least = settings.min_support, ratio(1, len(table))
    if limit not in (None, "auto") and limit < least and "support" not in steps.replaced:
        yield never("min_support", show_value(limit), "one row is", show_value(least))
    limit, most = settings.max_test_cost, max(steps.bind(test_costs)(tests).values())
    if limit is not None and limit > most:
        yield never("max_test_cost", show_value(limit), "T is at most", show_rounded(most))
    if (limit := settings.max_cost_ratio) and not (steps.replaced or table.schema.has_intervals):
        # No split costs more than to give all rows the class whose worst mistake is the least.
        for score in Model.root_contest(table, settings, steps).scores[:1]:
            if limit > (most := steps.cost_ratio(min(map(max, matrix)), score.largest_split_cost)):
                yield never("max_cost_ratio", show_value(limit), "M is at most", show_rounded(most))


def summary(model: Any) -> Iterator[str]:
    """If both kinds of cost were given: what a training row costs, with the tree and without."""
    if not (model.settings.tests and model.settings.misclassification):
        return
    table, matrix, tests, mistakes = model.table, model.costs.matrix, 0, 0
    for row, actual in enumerate(table.labels):
        given = model.predict_values(table.values(row))
        tests, mistakes = tests + given.test_cost, mistakes + matrix[given.leaf.label][actual]
    shown = [show_rounded(ratio(cost, len(table))) for cost in (tests + mistakes, tests, mistakes)]
    yield "On the training rows, this costs {} a row: {} in tests, {} in mistakes.".format(*shown)
    label, cost, _ = label_contest(table.counts, matrix).winner
    yield f"Testing nobody and saying {table.schema.classes[label]} costs {show_rounded(cost)}."
    if tests + mistakes > cost * len(table) and not model.settings.post_prune:
        yield "So the tree loses money; --post-prune keeps only the tests that pay."
