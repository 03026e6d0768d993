"""The trees split differently: on another attribute, or at another cut."""

from fractions import Fraction
from typing import Any

from refimpl.c45.choose import many_valued
from refimpl.conformance.calls import Call
from refimpl.conformance.cases import Json
from refimpl.conformance.compare import as_number, numbers_agree
from refimpl.conformance.cut_lists import Option, cut_options
from refimpl.conformance.diagnosis import selection
from refimpl.conformance.diagnosis.finding import Finding, because
from refimpl.conformance.tiers import EXACT_ONLY, tier_of_call
from refimpl.core.numerals import show_value, write_number
from refimpl.core.tree import Node, Path
from refimpl.methods import AnyModel
from refimpl.show.explain import scores_table, what_decided
from refimpl.show.explain.checks import checks_table
from refimpl.show.explain.document import Grid
from refimpl.show.explain.figures import exact
from refimpl.show.explain.nodes import teacher
from refimpl.show.explain.uncertain import segments_table
from refimpl.show.places import history
from refimpl.show.words import counts_text

TIE_BREAKS = {
    "cost_ratio": "cost-sensitive.tie.cost-ratio",
    "test_cost": "cost-sensitive.tie.test-cost",
}
NO_C45_SPLIT = {
    "small-branches": "c45.nominal-split",
    "few-known": "c45.known-rows",
    "no-cut": "c45.side-weight",
}
MOST_SEGMENTS = 12


def attribute(model: Any, node: Node, path: Path, theirs: Json) -> Finding:
    """They split on an attribute that did not win here."""
    name, names = theirs.get("attribute"), model.schema.names
    if name not in names:
        return Finding("protocol")
    rival, choice = names.index(name), node.why.choice
    if model.method == "case-based" and name not in model.selected:
        return selection.find(model, [*model.selected, name])
    if model.method == "c45" and (raising := _raising(model, node, rival, theirs)):
        return raising
    decided = teacher(model).winner_text(model, node) if choice else what_decided(model, node)
    evidence = [decided, scores_table(model, node)]
    entrants = [s for s in choice.candidates if s.split.attribute == rival] if choice else []
    if not choice or not entrants:
        remark = f"{name} is not in the running here."
        return because(candidacy(model, node, path, rival), remark, *evidence)

    score, winner = entrants[0], choice.winner
    lost = [r.criterion.field for r in choice.rounds if not any(s is score for s in r.best)]
    if not lost:
        rule = "c45.largest-ratio" if score is winner else "shared.tie.attribute"
        return because(rule, *evidence)
    ours, given = getattr(winner, lost[0]), getattr(score, lost[0])
    if tier_of_call(Call(lost[0], ours, given)) == EXACT_ONLY:
        return because("shared.exact-comparison", *evidence)
    if lost[0] in TIE_BREAKS:
        return because(TIE_BREAKS[lost[0]], *evidence)
    both = [rival, winner.split.attribute]
    rests_on = selection.plain_split_readings(model, both) if model.method == "case-based" else []
    return because(_scoring(model, path, both), *evidence, rests_on=rests_on)


def candidacy(model: Any, node: Node, path: Path, attribute: int) -> str:
    """The rule that says whether an attribute takes part at a node."""
    numeric = model.schema.attributes[attribute].kind != "nominal"
    if model.method == "c45":
        return _c45_candidacy(model, node, attribute, numeric)
    if model.method == "uncertain":
        binary = numeric and model.settings.split == "binary"
        return "uncertain.min-mass" if binary else "uncertain.candidate"
    if numeric and attribute in _tested(path):
        return "case-based.used-once" if model.method == "case-based" else "cost-sensitive.retest"
    return "shared.candidate"


def cuts(model: Any, node: Node, given: Any) -> Finding:
    """The right attribute, with the wrong cuts."""
    assert node.split is not None
    attribute, ours = node.split.attribute, node.split.cuts or ()
    same_number = isinstance(given, list) and len(given) == len(ours)
    if model.method == "uncertain" and model.settings.split == "segments":
        text = "The segments are found once, from all the training rows."
        table = segments_table(model, node, attribute, MOST_SEGMENTS)
        return because("uncertain.cut" if same_number else "uncertain.segments", text, table)

    placing = {"c45": "c45.threshold", "uncertain": "uncertain.cut"}.get(model.method)
    placing = placing or "shared.midpoint"
    contest = "uncertain.binary-cut" if model.method == "uncertain" else "shared.best-cut"
    if not same_number:
        return because(contest, "There is one cut.")
    if model.method == "c45" and _is_cut_above_or_below(node, given[0]):
        remark = "One tree has raised a subtree to this place, and the other has not."
        return because("c45.raising", remark, checks_table(history(node)[0].why.pruning))
    while node.why.raised_from:
        node = node.why.raised_from
    options = cut_options(model, node, attribute)
    best = next(option for option in options if option.cut == ours[0])
    theirs = next((option for option in options if _is_at(option, given[0])), None)
    if theirs is None or theirs is best:
        remark = "Yours divides the rows alike, but lies elsewhere in the gap." * bool(theirs)
        return because(placing, remark, _cuts_table(model, [best]))
    table = _cuts_table(model, [best, theirs])
    if theirs.gap <= theirs.min_gap:
        return because("c45.gap", f"Yours is between values {show_value(theirs.gap)} apart.", table)
    if not theirs.allowed:
        rule = "c45.side-weight" if model.method == "c45" else "uncertain.min-mass"
        return because(rule, f"Each side needs a known weight of {exact(theirs.least)}.", table)
    if theirs.entropy == best.entropy:
        return because("shared.tie.cut", "The two cuts tie exactly, so the lower wins.", table)
    if tier_of_call(Call("cut", best.entropy, theirs.entropy)) == EXACT_ONLY:
        return because("shared.exact-comparison", "The two cuts nearly tie, but not quite.", table)
    if best.least and best.lighter_side == best.least:
        rule = "c45.side-weight" if model.method == "c45" else "uncertain.min-mass"
        return because(rule, f"One side has just the {exact(best.least)} that it needs.", table)
    return because(contest, "The cut that leaves the least entropy wins.", table)


def _tested(path: Path) -> set[int]:
    return {node.split.attribute for node, _ in path if node.split}


def _scoring(model: Any, path: Path, both: list[int]) -> str:
    """The rule that scores two candidates."""
    if model.method != "cost-sensitive":
        return f"{model.method}.largest-ratio"
    if model.settings.objective != "gain" and _tested(path) & set(both):
        return "cost-sensitive.retest"
    baseline = model.settings.objective
    return "cost-sensitive.objective" + ("" if baseline == "standardized" else f"-{baseline}")


def _c45_candidacy(model: Any, node: Node, attribute: int, numeric: bool) -> str:
    if not node.why.scores:
        return "c45.raising"
    score, choice = node.why.scores[attribute], node.why.choice
    if reason := getattr(score, "reason", None):
        return "c45.gap" if reason == "no-cut" and model.settings.min_gap else NO_C45_SPLIT[reason]
    if choice and score is choice.winner:
        options = [o for o in cut_options(model, node, attribute) if o.cut == score.split.cut]
        if any(option.lighter_side == option.least for option in options):
            return "c45.side-weight"
        return "c45.cut-penalty" if numeric else "c45.nominal-split"
    if not score.valid:
        return "c45.cut-penalty"
    return "c45.many-values" if not choice or many_valued(model.table) else "c45.average-gain"


def _raising(model: AnyModel, node: Node, rival: int, theirs: Json) -> Finding | None:
    """One tree has raised a subtree here, and the other has not."""
    stages = history(node)
    if any(stage.why.raised_from for stage in stages):
        checks = checks_table(stages[0].why.pruning)
        remark = "Pruning raised a subtree to this place."
        return because("c45.raising", remark, checks if checks.rows else None)
    below = [c for c in stages[0].present if c.split and c.split.attribute == rival]
    if model.settings.prune and any(_same_shape(model, child, theirs) for child in below):
        remark = "Your subtree is that of one of this node's children, which is not raised."
        heaviest = max(child.weight for child in stages[0].present)
        tie = [child.weight for child in stages[0].present].count(heaviest) > 1
        rule = "c45.tie.heaviest-child" if tie else "c45.raising"
        return because(rule, remark, checks_table(node.why.pruning))
    return None


def _is_cut_above_or_below(node: Node, given: object) -> bool:
    """Whether a cut is that of a split which raising replaced here, or could have raised."""
    assert node.split is not None
    others = history(node)[:-1] + (node.present if len(node.why.pruning) > 1 else [])
    splits = [n.split for n in others if n.split and n.split.attribute == node.split.attribute]
    return any(numbers_agree(write_number(split.cut or 0), given) for split in splits)


def _same_shape(model: AnyModel, node: Node, theirs: Any) -> bool:
    children = theirs.get("children") if isinstance(theirs, dict) else None
    if node.split is None or not isinstance(children, list):
        return node.split is None and not children
    return (
        theirs.get("attribute") == model.schema.names[node.split.attribute]
        and len(children) == len(node.children)
        and all(map(_same_shape, [model] * len(children), node.present, children))
    )


def _is_at(option: Option, given: object) -> bool:
    """Whether a cut is this one, or lies in the same gap between two values."""
    if numbers_agree(write_number(option.cut), given):
        return True
    number = as_number(given)
    if number is None or option.middle is None or abs(number.adjusted()) > 999:
        return False
    return -option.gap <= 2 * (Fraction(number) - option.middle) < option.gap


def _cuts_table(model: AnyModel, options: list[Option]) -> Grid:
    rows = [
        [
            show_value(option.cut),
            *[counts_text(side, model.schema.classes) for side in option.sides],
            exact(option.entropy, 7),
        ]
        for option in options
    ]
    return Grid(["cut", "≤", ">", "entropy left"], rows, 0)
