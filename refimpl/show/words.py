"""A row, a branch, the way to a node, its counts and its stop reason, in words."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from refimpl.core.numerals import show_rounded, show_value
from refimpl.core.schema import Schema
from refimpl.core.table import Table
from refimpl.core.tree import Path, Split
from refimpl.exact import Rational, approximate

MOST_CLASSES = 4
"""More classes than this at a node are too many to take in at a glance."""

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
        return "(missing)"
    if cuts is None:
        return schema.attributes[attribute].values[branch]
    if branch == 0:
        return f"≤ {spell(cuts[0])}" if cuts else "any value"
    low = spell(cuts[branch - 1])
    return f"> {low}" if branch == len(cuts) else f"({low}, {spell(cuts[branch])}]"


@lru_cache(maxsize=256)  # it is on the way to every node below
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


def counts_text(counts: Sequence[Rational], classes: Sequence[str]) -> str:
    """The classes that are present, each after its count: "3 no, 2.5 yes". Of many, the largest."""
    pairs = [(count, name) for count, name in zip(counts, classes, strict=True) if count]
    if len(pairs) > MOST_CLASSES:
        pairs.sort(key=lambda pair: -approximate(pair[0]))
        rest = pairs[MOST_CLASSES - 1 :]
        pairs[-len(rest) :] = [
            (Fraction(sum(approximate(n) for n, _ in rest)), f"in {len(rest)} more")
        ]
    return ", ".join(f"{show_rounded(count)} {name}" for count, name in pairs) or "no rows"


def row_name(table: Table, row: int) -> str:
    """The row's id, or else its number, which counts from 0 as `predict`'s neighbours do."""
    return table.ids[row] if table.ids else f"row {table.row_numbers[row]}"
