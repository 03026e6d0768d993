"""One cell of a table or a query: a name, a number, an uncertain value, or missing."""

import re
from decimal import Decimal
from typing import NamedTuple

from refimpl.core.errors import InvalidData, LimitExceeded, quoted
from refimpl.core.limits import MAX_DIGITS
from refimpl.core.numerals import NUMERAL, read_number, show_value
from refimpl.exact import Rational, ratio


class Piece(NamedTuple):
    """With this probability, the value is spread evenly over [lo, hi]."""

    lo: Rational
    hi: Rational
    probability: Rational = 1


Uncertain = tuple[Piece, ...]

_INTERVAL = re.compile(r"\[([^,;]+)[,;]([^,;]+)\]|([^.]*(?:\.[^.]+)?)\.\.(?!\.)(.+)")
_PLUS_MINUS = re.compile(r"±|\+/?-")


def is_missing(cell: object) -> bool:
    """Whether the cell is None or a NaN, including the missing values of NumPy and pandas."""
    if cell is None or isinstance(cell, (str, list, tuple)):
        return cell is None
    if isinstance(cell, Decimal):  # a signalling NaN raises when it is compared
        return cell.is_nan()
    return type(cell).__name__ == "NAType" or (cell != cell) is True or _is_nan(cell)


def _is_nan(cell: object) -> bool:
    return hasattr(cell, "dtype") and str(cell) == "nan"


def read_name(cell: object) -> str:
    """A nominal value or a class. The numbers 1 and 1.0 both name the value "1"."""
    if isinstance(cell, (list, tuple, dict, set)):
        raise InvalidData(f"{quoted(cell)} is not a name")
    try:
        return str(cell) if isinstance(cell, str) else whole(str(cell))
    except ValueError:  # an integer too long to print
        raise LimitExceeded(f"{quoted(cell)} passes the limit of {MAX_DIGITS} digits") from None


def whole(text: str) -> str:
    """`1.0` as `1`: pandas turns whole numbers so when their column has a missing value."""
    digits, point, decimals = text.partition(".")
    if point and digits.removeprefix("-").isdecimal() and not decimals.strip("0"):
        return "0" if digits == "-0" else digits
    return text


def read_uncertain(cell: object) -> Uncertain:
    """A number, a pair (lo, hi), a list of pieces (lo, hi, probability), or their spelling."""
    if isinstance(cell, str) and not NUMERAL.fullmatch(cell):
        pieces = _spelled_pieces(cell)
    elif not isinstance(cell, (list, tuple)):
        pieces = [Piece(number := read_number(cell), number)]
    elif len(cell) == 2 and not isinstance(cell[0], (list, tuple)):
        pieces = [Piece(*map(read_number, cell))]
    elif all(isinstance(piece, (list, tuple)) and len(piece) == 3 for piece in cell):
        pieces = [Piece(*map(read_number, piece)) for piece in cell]
    else:
        raise InvalidData(f"{quoted(cell)} is not a number, an interval or a list of pieces")
    for lo, hi, probability in pieces:
        if lo > hi:
            raise InvalidData(f"the interval [{show_value(lo)}, {show_value(hi)}] has lo > hi")
        if probability < 0:
            raise InvalidData(f"the probability {show_value(probability)} is negative")
    if (total := sum(piece.probability for piece in pieces)) != 1:
        raise InvalidData(f"the pieces' probabilities sum to {show_value(total)}, not to 1")
    return tuple(piece for piece in pieces if piece.probability)


def show_uncertain(value: Uncertain) -> str:
    """The spelling that `read_uncertain` reads."""
    spans = [
        show_value(lo) if lo == hi else f"{show_value(lo)}..{show_value(hi)}" for lo, hi, _ in value
    ]
    if len(value) == 1:
        return spans[0]
    return " | ".join(f"{s} @ {piece.probability}" for s, piece in zip(spans, value, strict=True))


def _spelled_pieces(text: str) -> list[Piece]:
    """`1..3 @ 1/4 | 5 @ 3/4`. With no `@`, the pieces are equally likely: `7.1 | 7.4 | 7.4`."""
    if "@" not in text and "|" not in text:
        return [Piece(*_spelled_interval(text.strip()))]
    parts = [part.partition("@") for part in text.split("|")]
    if len({at for _, at, _ in parts}) > 1:
        raise InvalidData(f"{quoted(text)} must give a probability for every piece or for none")
    return [
        Piece(*_spelled_interval(span.strip()), _spelled(share) if at else ratio(1, len(parts)))
        for span, at, share in parts
    ]


def _spelled_interval(text: str) -> tuple[Rational, Rational]:
    """`[1, 3]`, `1..3`, `2±1`, or a plain number."""
    if match := _INTERVAL.fullmatch(text):
        return _spelled(match[1] or match[3]), _spelled(match[2] or match[4])
    middle, *rest = _PLUS_MINUS.split(text, maxsplit=1)
    centre, radius = _spelled(middle), _spelled(rest[0]) if rest else 0
    return centre - radius, centre + radius


def _spelled(text: str) -> Rational:
    return read_number(text.strip())
