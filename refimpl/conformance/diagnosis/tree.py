"""A difference at a node, when everything before it agrees: its rows, its branches or its label."""

from typing import Any

from refimpl.conformance.compare import Place, as_number, is_split, numbers_agree
from refimpl.conformance.diagnosis import choosing, stopping
from refimpl.conformance.diagnosis.finding import Finding, because
from refimpl.core.numerals import write_number
from refimpl.core.tree import Node, Path
from refimpl.cost_sensitive.labels import cheapest, takes_cheapest
from refimpl.methods import AnyModel
from refimpl.show import places
from refimpl.show.explain.cost_sensitive import leaf as cost_sensitive_leaf
from refimpl.show.explain.leaves import labelled_by, majority_text
from refimpl.show.words import counts_text, way_text


def find(model: AnyModel, theirs: Any, place: Place) -> Finding:
    """Follow both trees to the place, and see what decided there."""
    node: Node | None = model.tree
    path: Path = ()
    while node and place[:1] == ("children",) and len(place) > 1:
        branch = int(place[1])
        path, place = (*path, (node, branch)), place[2:]
        node, theirs = node.children[branch], theirs["children"][branch]
    where = way_text(model.schema, path)
    where = f"the node {where}" if path else where
    if node is None:
        remark = "No case comes this way, so the child is null."
        return because("case-based.non-empty-branches", remark)._replace(where=where)
    field = str(place[0]) if place else ""
    where += f" ({counts_text(node.counts, model.schema.classes)})" * (field != "counts")
    where += f": {field}" * bool(field)
    if field == "counts":
        where += f" of {model.schema.classes[int(place[1])]}" if place[1:] else ""
    return _at(model, node, path, theirs, field)._replace(where=where)


def _at(model: AnyModel, node: Node, path: Path, theirs: Any, field: str) -> Finding:
    if not isinstance(theirs, dict):
        return _rows(model, node, path, None)
    if field == "counts":
        return _rows(model, node, path, theirs["counts"])
    if field == "label":
        return _label(model, places.Place(node, path), theirs.get("label"))
    if field == "children":
        return _branches(model, node, len(c) if isinstance(c := theirs[field], list) else 0)
    if field == "cuts":
        return choosing.cuts(model, node, theirs["cuts"])
    if field == "attribute":
        return choosing.attribute(model, node, path, theirs)
    if node.split:
        return stopping.stopped_early(model, node, path, theirs.get("stop"))
    if is_split(theirs):
        return stopping.went_on(model, node, path, theirs)
    return stopping.other_reason(model, node, theirs["stop"])


def _rows(model: AnyModel, node: Node, path: Path, counts: Any) -> Finding:
    """The wrong rows reach the node."""
    assert model.table is not None
    ours = f"Its rows are {counts_text(node.counts, model.schema.classes)}."
    if not path:
        reordered = isinstance(counts, list) and _same_numbers(node, counts)
        dropping = model.table.dropped and not reordered
        return because("shared.unlabelled-rows" if dropping else "shared.declared-order", ours)
    parent, branch = path[-1]
    assert parent.split is not None
    if counts is None and not any(node.counts):
        return because(f"{model.method}.stop.empty", "An empty branch is a leaf, and not null.")
    if node.why.raised_from:
        return because("c45.raising", f"{ours} Pruning raised it, and gave it more rows.")
    if model.table.columns[parent.split.attribute].has_blanks:
        shared_out = model.method in ("c45", "uncertain")
        return because("shared.shares" if shared_out else "shared.blank-branch", ours)
    if parent.split.cuts is None:
        return because("shared.declared-order", f"{ours} It is child {branch}, counting from 0.")
    if model.method == "uncertain":
        again = any(n.split and n.split.attribute == parent.split.attribute for n, _ in path[:-1])
        return because("uncertain.conditioning" if again else "uncertain.fractional-rows", ours)
    return because("c45.threshold" if model.method == "c45" else "shared.midpoint", ours)


def _same_numbers(node: Node, counts: list[Any]) -> bool:
    given = sorted(number for count in counts if (number := as_number(count)) is not None)
    ours = map(write_number, sorted(node.counts))
    return len(given) == len(node.counts) and all(map(numbers_agree, ours, map(str, given)))


def _branches(model: AnyModel, node: Node, given: int) -> Finding:
    """The right split, with the wrong number of children."""
    assert node.split is not None
    nominal = node.split.cuts is None
    each = "one for each declared value" if nominal else "one on each side of a cut"
    if model.method in ("cost-sensitive", "case-based"):
        blank = "cost-sensitive.extra-branch" if model.method == "cost-sensitive" else None
        only_blank = given == len(node.children) - 1 and all(
            child and any(child.counts) for child in node.children[:-1]
        )
        rule = (blank or "shared.blank-branch") if only_blank else "shared.nominal-split"
        empty = "a leaf" if blank else "null"
        return because(rule, f"There is {each}, then the blank one. One with no rows is {empty}.")
    rule = "shared.nominal-split" if nominal else "shared.shares"
    if model.method == "uncertain":
        rule = "uncertain.nominal" if nominal else "uncertain.segments"
    return because(rule, f"There is {each}, with rows or not, and no blank one.")


def _label(model: Any, place: places.Place, given: object) -> Finding:
    stop, counts, classes = place.node.stop or "", labelled_by(place).counts, model.schema.classes
    theirs = classes.index(given) if given in classes else None
    if (before := place.node.why.raised_from) and before.label == theirs:
        return because("c45.raising", "Raising changed its rows.", majority_text(model, place))
    if model.method == "cost-sensitive" and takes_cheapest(stop, model.settings.labels):
        tied = [each.label for each in cheapest(counts, model.costs.matrix).rounds[0].best]
        rule = "cheapest-labels" if stop in ("empty", "no-candidates") else "pruned-label"
        rule = "tie.label" if theirs in tied else rule
        return because(f"cost-sensitive.{rule}", *cost_sensitive_leaf(model, place))
    rule = _MAJORITY.get((model.method, stop)) or _MAJORITY.get((model.method, ""), _TIE)
    tie = theirs is not None and counts[theirs] == max(counts)
    return because(_TIE if tie and stop != "empty" else rule, majority_text(model, place))


_TIE = "shared.tie.class"
_MAJORITY = {
    ("cost-sensitive", "pure"): "cost-sensitive.stop.pure",
    ("cost-sensitive", "no-candidates"): "cost-sensitive.stop.no-candidates",
    ("cost-sensitive", "empty"): "cost-sensitive.empty-label",
    ("uncertain", ""): "uncertain.leaf-label",
    ("c45", "empty"): "c45.stop.empty",
}
"""By method and stop reason, the rule that gives a leaf the majority class."""
