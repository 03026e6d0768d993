"""The two kinds of decision in words: a rule that was checked, and a contest that was won."""

from collections.abc import Callable, Iterable, Mapping

from refimpl.core.decisions import Check, Choice
from refimpl.exact import proved_equal, real
from refimpl.show.explain.document import Grid
from refimpl.show.explain.figures import apart, exact, listed

UNPROVED = "they agree to 200 digits, but the tie is not proved"


def checks_table(checks: Iterable[Check], key: str) -> list[Grid]:
    """The checks that compare two numbers, in the order in which they were made, if any do."""
    rows = []
    for rule, holds, value, relation, threshold in checks:
        if value is None:
            continue
        if threshold is None:
            rows.append([rule, exact(value), "off", "–"])
            continue
        left, right = apart(value, threshold)
        answer = "yes" if holds else "no"
        if left == right and value == threshold and not proved_equal(value, threshold):
            answer += f": {UNPROVED}"
        rows.append([rule, left, f"{relation} {right}", answer])
    return [Grid(["check", "figure", "holds if", "holds"], rows, key=key)] if rows else []


def contest_text[T](
    choice: Choice[T], name: Callable[[T], str], measures: Mapping[str, str], earliest: str
) -> str:
    """Who won, and by which criterion or tie-break. `earliest` is the last tie-break."""
    winner, field = name(choice.winner), choice.candidates
    if len(field) == 1:
        return f"{winner} wins, as the only one in the running."
    if not choice.rounds or not any(each is choice.winner for each in choice.rounds[-1].best):
        return f"{winner} wins."
    sentences: list[str] = []
    for stage in choice.rounds:
        criterion, best = stage
        measure = measures.get(criterion.field, criterion.field.replace("_", " "))
        extreme, top = "largest" if criterion.sign > 0 else "smallest", criterion.of(choice.winner)
        if len(best) > 1:
            who = "They" if sentences and len(best) == len(field) else listed(map(name, best))
            tie = f"for the {extreme} {measure}, {exact(top)}"
            if stage.proved:
                sentences.append(f"{who} tie exactly {tie}.")
            else:
                sentences.append(f"{who} tie {tie}: {UNPROVED}.")
        else:
            rivals = [each for each in field if each is not choice.winner]
            merits = [criterion.sign * round(real(criterion.of(c)).approx, 13) for c in rivals]
            rival = rivals[merits.index(max(merits))]
            first, second = apart(top, criterion.of(rival))
            sentences.append(
                f"{winner} wins {'the tie ' * bool(sentences)}with the {extreme} {measure}: "
                f"{first}, against {second} for {name(rival)}."
            )
        field = best
    if len(field) > 1:
        sentences.append(f"The tie goes to {earliest}: {winner}.")
    return " ".join(sentences)
