"""The case-based classifier has selected other features (S1)."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from refimpl.conformance.diagnosis.finding import Finding, because
from refimpl.show.explain.case_based import ranking_table, rounds_table


def find(model: Any, given: Any) -> Finding:
    """The step of S1 at which their set parts from ours."""
    names, (selected, ranking, rounds) = model.schema.names, model.selection
    if not isinstance(given, list) or any(name not in names for name in given):
        return Finding("protocol")
    theirs = {names.index(name) for name in given}
    if theirs == set(selected):
        return Finding("protocol")
    if not ranking:
        return because("case-based.param.select-features", "S1 is switched off.")
    tables = [ranking_table(model), rounds_table(model) if rounds else None]
    if not rounds:
        return because("case-based.all-zero", *tables)
    if useless := theirs - set(rounds[0].features):
        rests_on = plain_split_readings(model, useless)
        return because("case-based.drop-zero", *tables, rests_on=rests_on)

    stopped_at = [i for i, each in enumerate(rounds) if set(each.features) == theirs]
    ranked = [score for score in ranking if score.gain_ratio]
    if not stopped_at and theirs != {score.feature for score in ranked[-len(theirs) :]}:
        if any(low.gain_ratio == high.gain_ratio for low, high in pairwise(ranked)):
            return because("case-based.tie.ranking", *tables)
        rests_on = plain_split_readings(model, rounds[0].features)
        return because("case-based.ranking", *tables, rests_on=rests_on)
    if len(theirs) < len(selected):
        remark = "You drop more features than we do."
        return because("case-based.elimination-end", remark, *tables, rests_on=[_ACCURACY])
    before, after = rounds[stopped_at[0] : stopped_at[0] + 2]
    if before.accuracy == after.accuracy:
        remark = f"Without {names[after.dropped]} the accuracy is exactly the same, so it goes."
        return because("case-based.elimination", remark, *tables, rests_on=[_ACCURACY])
    return because(_ACCURACY, "You keep more features than we do.", *tables)


_ACCURACY = "case-based.accuracy"


def plain_split_readings(model: Any, features: Iterable[int]) -> list[str]:
    """The readings that enter these features' gain ratios."""
    columns = [(model.schema.attributes[f].kind, model.table.columns[f]) for f in features]
    blanks = ["shared.blank-branch" for _, column in columns if column.has_blanks]
    return blanks + ["shared.best-cut" for kind, _ in columns if kind != "nominal"]
