"""The replaceable steps that the methods share, and what the results of steps must be."""

from typing import Any

from refimpl.core.cuts import best_cuts
from refimpl.core.decisions import Choice, choose
from refimpl.core.information import (
    conditional_entropy,
    entropy,
    gain,
    gain_ratio,
    majority,
    split_information,
)
from refimpl.core.steps import Function, Must


def was_chosen(choice: Choice[Any]) -> bool:
    """Whether its rounds are a true record of how its winner won."""
    criteria = [each.criterion for each in choice.rounds]
    return bool(criteria) and choice == choose(choice.candidates, *criteria)


A_CLASS = Must("a class's position", lambda label, counts, *_: 0 <= label < len(counts))
A_CHOICE = Must(
    "what `choose(scores, …)` returns",
    lambda choice, scores, *_: choice is None or (choice.winner in scores and was_chosen(choice)),
)
NOT_NEGATIVE = Must("a number of at least 0", lambda number, *_: number >= 0)
A_CUT = Must(
    "a fraction from low up to, but not, high", lambda cut, low, high, *_: low <= cut < high
)
SOME_OF_THEM = Must(
    "a list of some of those that it was given",
    lambda chosen, given, *_: all(map(given.__contains__, chosen)),
)
STOPS_WHEN_EMPTY = Must(
    "a list of checks, of which one holds at a node with no rows",
    lambda checks, counts, *_: any(counts) or any(each.holds for each in checks),
)
SHARES = Must(
    "a fraction of at least 0 for each branch, which sum to 1",
    lambda parts, known: len(parts) == len(known) and sum(parts) == 1 and min(parts) >= 0,
)
PROBABILITIES = Must(
    "a number for each class", lambda chances, _, leaves: len(chances) == len(leaves[0])
)

INFORMATION: dict[Function, Must | None] = {
    entropy: None,
    conditional_entropy: None,
    gain: None,
    majority: A_CLASS,
}
RATIOS: dict[Function, Must | None] = {split_information: None, gain_ratio: None}
CUTS: dict[Function, Must | None] = {
    best_cuts: Must(
        "a list of one or more of the cuts", lambda best, cuts: bool(best) and best[0] in cuts
    )
}
