"""A branch, the way to a node, its counts and its stop reason, in words."""

from collections.abc import Callable, Sequence

from refimpl.core.numerals import show_rounded, show_value
from refimpl.core.schema import Schema
from refimpl.core.tree import Path, Split
from refimpl.exact import Rational, approximate
from refimpl.show.terminal import width

BLANK = "(missing)"
MOST_CLASSES = 4
"""More classes than this at a node are too many to take in at a glance."""
_WIDEST_COUNTS = 58

PRUNED = {
    "support": "too little support",
    "cost-ratio": "cost ratio too high",
    "test-cost": "test too dear",
    "all-conditions": "every condition holds",
    "total-cost": "cheaper as a leaf",
    "purity": "pure enough",
    "collapsed": "splitting gained nothing",
    "pruned": "fewer errors estimated",
}
"""The stop reasons that are a pruning rule's, in words."""
STOPPED = {"no-candidates": "nothing to split on", "few-cases": "too few to split"}
"""The other reasons why a leaf may hold more than one class."""


def is_blank(schema: Schema, split: Split, branch: int) -> bool:
    """Whether this is the branch for rows whose value is missing."""
    attribute, cuts = split
    return branch >= (len(schema.attributes[attribute].values) if cuts is None else len(cuts) + 1)


def branch_text(
    schema: Schema, split: Split, branch: int, spell: Callable[[Rational], str] = show_value
) -> str:
    """What is true of the attribute in one branch of a split. `spell` writes a cut."""
    attribute, cuts = split
    if is_blank(schema, split, branch):
        return BLANK
    if cuts is None:
        return schema.attributes[attribute].values[branch]
    if branch == 0:
        return f"≤ {spell(cuts[0])}" if cuts else "any value"
    low = spell(cuts[branch - 1])
    return f"> {low}" if branch == len(cuts) else f"({low}, {spell(cuts[branch])}]"


def condition_text(schema: Schema, split: Split, branch: int) -> str:
    """A branch with its attribute's name: "windy = true", "crp ≤ 15", "crp is missing"."""
    name, text = schema.names[split.attribute], branch_text(schema, split, branch)
    if is_blank(schema, split, branch):
        return f"{name} is missing"
    verb = "= " if split.cuts is None else {"(": "in ", "a": "has "}.get(text[0], "")
    return f"{name} {verb}{text}"


def split_text(schema: Schema, split: Split) -> str:
    """The attribute, with its cut if it has just one: "crp ≤ 15"."""
    one_cut = len(split.cuts or ()) == 1
    return condition_text(schema, split, 0) if one_cut else schema.names[split.attribute]


def conditions(schema: Schema, path: Path) -> list[str]:
    """What is true of the rows that come this way."""
    return [condition_text(schema, node.split, branch) for node, branch in path if node.split]


def way_text(schema: Schema, path: Path) -> str:
    """The same in one phrase."""
    return ", ".join(conditions(schema, path)) or "the root"


def counts_text(counts: Sequence[Rational], classes: Sequence[str]) -> str:
    """The classes that are present, each after its count: "3 no, 2.5 yes"."""
    return ", ".join(counts_phrases(counts, classes))


def counts_phrases(counts: Sequence[Rational], classes: Sequence[str]) -> list[str]:
    """The same, class by class. Of many classes only the largest are named, as far as they fit."""
    pairs = [(count, name) for count, name in zip(counts, classes, strict=True) if count]
    phrases = [f"{show_rounded(count)} {name}" for count, name in pairs[: MOST_CLASSES + 1]]
    if len(pairs) <= 2 or (len(pairs) <= MOST_CLASSES and _fits(phrases)):
        return phrases or ["no rows"]
    rough = sorted([(approximate(c), name) for c, name in pairs], key=lambda pair: -pair[0])
    for named in range(min(MOST_CLASSES - 1, len(rough) - 2), 0, -1):
        rest = sum(count for count, _ in rough[named:]), f"in {len(rough) - named} more"
        phrases = [f"{show_rounded(count)} {name}" for count, name in (*rough[:named], rest)]
        if _fits(phrases):
            break
    return phrases


def _fits(phrases: Sequence[str]) -> bool:
    return width(", ".join(phrases)) <= _WIDEST_COUNTS


def counted(count: int, one: str, many: str = "") -> str:
    """ "1 leaf", "3 leaves"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
