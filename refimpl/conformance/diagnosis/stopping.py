"""One tree has a leaf where the other splits, or they stop for different reasons."""

from typing import Any

from refimpl.case_based.cluster import default_min_cases
from refimpl.conformance.cases import Json, rules
from refimpl.conformance.diagnosis import choosing
from refimpl.conformance.diagnosis.finding import Finding, because
from refimpl.core.decisions import Check
from refimpl.core.tree import Node, Path
from refimpl.cost_sensitive.prune import pre_prune
from refimpl.exact import real
from refimpl.methods import AnyModel
from refimpl.show.explain import scores_table, what_decided
from refimpl.show.explain.checks import checks_table, comparisons, rule_text
from refimpl.show.explain.document import Block
from refimpl.show.places import history
from refimpl.uncertain.prune import pruning_rules

ZERO_GAIN = {
    "cost-sensitive": "cost-sensitive.zero-gain",
    "case-based": "case-based.largest-ratio",
    "uncertain": "uncertain.largest-ratio",
}
"""The rule by which each patent splits even when nothing is gained."""
AFTER_THE_CHOICE = (
    "cost-ratio",
    "test-cost",
    "all-conditions",
    "total-cost",
    "collapsed",
    "pruned",
)
"""The stop reasons that depend on which attribute won."""


def went_on(model: AnyModel, node: Node, path: Path, theirs: Json) -> Finding:
    """We have a leaf, and they split."""
    choice, names = node.why.choice, model.schema.names
    rival = choice and theirs.get("attribute") != names[choice.winner.split.attribute]
    if node.stop == "no-candidates" or (rival and node.stop in AFTER_THE_CHOICE):
        return choosing.attribute(model, node, path, theirs)
    if node.why.raised_from and not node.why.replaced:
        return because("c45.raising", what_decided(model, node))
    return _stop(model, node, node.stop)


def stopped_early(model: AnyModel, node: Node, path: Path, stop: object) -> Finding:
    """We split, and they have a leaf, for a reason that they may or may not give."""
    assert node.split is not None
    if stop != "no-candidates" and f"{model.method}.stop.{stop}" in rules():
        return _stop(model, node, str(stop))
    scores = [what_decided(model, node), scores_table(model, node)]
    choice = node.why.choice
    if choice and not getattr(choice.winner, choice.rounds[0].criterion.field):
        return because(ZERO_GAIN[model.method], "The best score is 0, yet it splits.", *scores)
    checks = [c for c in comparisons(_checks(node)) if c.threshold is not None and not c.holds]
    if stop is None and checks:
        return _stop(model, node, _reason(min(checks, key=_margin)), "It gives no `stop`.")
    return because(choosing.candidacy(model, node, path, node.split.attribute), *scores)


def other_reason(model: AnyModel, node: Node, stop: object) -> Finding:
    """Both have a leaf. Of the two reasons, the one that is tried first was judged differently."""
    if node.why.raised_from and not node.why.replaced:
        return because("c45.raised-reasons", what_decided(model, node))
    if stop in [_reason(check) for check in _checks(node)]:
        return _stop(model, node, str(stop))
    if stop in _conditions_that_hold(model, node) and _margin(node.why.checks[-1]):
        remark = f"Both {node.stop} and {stop} hold, and {node.stop} is tried first."
        return because(f"{model.method}.pruning-order", remark, *_figures(model, node))
    return _stop(model, node, node.stop)


def _stop(model: AnyModel, node: Node, stop: str | None, remark: str = "") -> Finding:
    """A stopping rule, with all the checks that were made at the node."""
    mine = [c for c in comparisons(_checks(node)) if _reason(c) == stop and c.threshold is not None]
    on_the_line = [check for check in mine if check.value == check.threshold]
    for check in on_the_line:
        verdict = "holds" if check.holds else "does not hold"
        remark += (
            f" The two sides are exactly equal, so {rule_text(model.method, check)} {verdict}."
        )
    rests_on = []
    if stop == "no-candidates":
        rests_on = ["shared.candidate"] * (model.method == "cost-sensitive")
        rests_on += ["uncertain.candidate"] * (model.method == "uncertain")
    elif (model.method, stop) == ("case-based", "few-cases"):
        by_default = model.settings.min_cases == default_min_cases(int(model.tree.weight))
        rests_on = ["case-based.param.min-cases"] * by_default
    decided = what_decided(model, node) if node.split is None else "It is not a leaf."
    text = f"{decided} {remark.strip()}".strip()
    return because(f"{model.method}.stop.{stop}", text, *_figures(model, node), rests_on=rests_on)


def _figures(model: AnyModel, node: Node) -> list[Block | None]:
    checks = checks_table(_checks(node), model.method)
    return [checks if checks.rows else None, scores_table(model, node)]


def _checks(node: Node) -> tuple[Check, ...]:
    """Those made as the node grew, then those of the last pruning that it met."""
    return history(node)[0].why.checks + node.why.pruning


def _reason(check: Check) -> str:
    """The stop reason to which a check leads."""
    return "pruned" if "-vs-" in check.rule else check.rule


def _margin(check: Check) -> float:
    """How far a check is from going the other way, relative to its figures."""
    sides: list[Any] = [check.value or 0, check.threshold or 0]
    a, b = (side if isinstance(side, float) else real(side).approx for side in sides)
    return abs(a - b) / (max(abs(a), abs(b)) or 1)


def _conditions_that_hold(model: AnyModel, node: Node) -> list[str]:
    """Every pre-pruning condition that holds, also those after the first."""
    assert model.table is not None
    support: Any = next((check.value for check in node.why.checks if check.rule == "support"), None)
    if support is None or node.why.replaced:
        return []
    if model.method == "uncertain":
        checks = tuple(pruning_rules(node.counts, node.label, model.tree.counts, model.settings))
    else:
        assert node.why.choice is not None
        best, settings = node.why.choice.winner, model.settings
        if settings.prune_when == "all":
            return []
        every = settings._replace(prune_when="all")
        checks = pre_prune(support, best.cost_ratio, best.test_cost, every).checks[:-1]
    return [check.rule for check in checks if check.holds]
