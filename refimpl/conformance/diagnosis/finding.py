"""What each part of the diagnosis hands back."""

from collections.abc import Sequence
from typing import NamedTuple

from refimpl.show.explain.document import Block, Paragraph


class Finding(NamedTuple):
    """A rule's id, the figures that show it at work, and other rules that it `rests_on` here."""

    rule: str
    evidence: Sequence[Block] = ()
    rests_on: Sequence[str] = ()
    where: str = ""


def because(rule: str, *evidence: Block | str | None, rests_on: Sequence[str] = ()) -> Finding:
    """A finding. A string among the evidence is a paragraph, and an empty one is left out."""
    blocks = [Paragraph(each) if isinstance(each, str) else each for each in evidence if each]
    return Finding(rule, blocks, rests_on)
