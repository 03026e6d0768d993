"""One cell of a table or a query: a name, a number, an uncertain value, or missing."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from refimpl.core.errors import InvalidData, LimitExceeded, quoted
from refimpl.core.limits import MAX_DIGITS
from refimpl.core.numerals import read_number, show_value
from refimpl.exact import Rational, ratio


class Piece(NamedTuple):
    """With this probability, the value is spread evenly over [lo, hi]."""

    lo: Rational
    hi: Rational
    probability: Rational = 1


Uncertain = tuple[Piece, ...]

_BETWEEN = re.compile(r"(\.(?<!\.\.)\.(?!\.)|~|±|\+/?-)")


def is_missing(cell: object) -> bool:
    """Whether the cell is None or a NaN, including the missing values of NumPy and pandas."""
    if cell is None or isinstance(cell, (str, int, list, tuple)):
        return cell is None
    if isinstance(cell, Decimal):  # a signalling NaN raises when it is compared
        return cell.is_nan()
    if isinstance(cell, float) or getattr(cell, "shape", None) == ():  # or a scalar of NumPy's
        return bool(cell != cell)
    return type(cell).__name__ in ("NAType", "NaTType")


def is_span(cell: object) -> bool:
    """Whether the cell is a pandas `Interval`."""
    return hasattr(cell, "left") and hasattr(cell, "closed")


def read_name(cell: object) -> str:
    """A nominal value or a class. The numbers 1 and 1.0 both name the value "1"."""
    if isinstance(cell, str):
        return str(cell)
    if hasattr(cell, "__len__"):
        raise InvalidData(f"{quoted(cell)} is not a name")
    try:
        return whole(str(cell))
    except ValueError:  # an integer too long to print
        raise LimitExceeded(f"{quoted(cell)} passes the limit of {MAX_DIGITS} digits") from None


def whole(text: str) -> str:
    """`1.0` as `1`: pandas turns whole numbers so when their column has a missing value."""
    digits, point, decimals = text.partition(".")
    if point and digits.removeprefix("-").isdecimal() and not decimals.strip("0"):
        return "0" if digits == "-0" else digits
    return text


def read_uncertain(cell: Any, number: Callable[[Any], Rational] = read_number) -> Uncertain:
    """A number, a pair (lo, hi), a list of pieces (lo, hi, probability), or their spelling."""
    if isinstance(cell, str):
        if "@" not in cell and "|" not in cell:
            return interval(*_ends(cell, number))
        parts = [part.partition("@") for part in cell.split("|")]
        if len({at for _, at, _ in parts}) > 1:
            raise InvalidData(f"{quoted(cell)} must give a probability for every piece or for none")
        pieces = [
            Piece(*_ends(span, number), number(share.strip()) if at else ratio(1, len(parts)))
            for span, at, share in parts
        ]
    elif not isinstance(cell, (list, tuple)):
        return interval(*map(number, (cell.left, cell.right) if is_span(cell) else (cell, cell)))
    elif len(cell) == 2 and not isinstance(cell[0], (list, tuple)):
        return interval(number(cell[0]), number(cell[1]))
    elif all(isinstance(piece, (list, tuple)) and len(piece) == 3 for piece in cell):
        pieces = [Piece(*map(number, piece)) for piece in cell]
        total = sum(piece.probability for piece in pieces)
        rounded = any("float" in type(share).__name__ for *_, share in cell)
        if rounded and -len(cell) < (total - 1) * 2**23 < len(cell):  # as a float32 is rounded
            pieces = [Piece(lo, hi, ratio(share, total)) for lo, hi, share in pieces]
    else:
        raise InvalidData(f"{quoted(cell)} is not a number, an interval or a list of pieces")
    for lo, hi, probability in pieces:
        interval(lo, hi)
        if probability < 0:
            raise InvalidData(f"the probability {show_value(probability)} is negative")
    if (total := sum(piece.probability for piece in pieces)) != 1:
        raise InvalidData(f"the pieces' probabilities sum to {show_value(total)}, not to 1")
    return tuple(piece for piece in pieces if piece.probability)


def interval(lo: Rational, hi: Rational) -> Uncertain:
    """The value that is spread evenly over [lo, hi]."""
    if lo.numerator * hi.denominator > hi.numerator * lo.denominator:  # quicker than lo > hi
        raise InvalidData(f"the interval [{show_value(lo)}, {show_value(hi)}] has lo > hi")
    return (Piece(lo, hi),)


def show_uncertain(value: Uncertain) -> str:
    """The spelling that `read_uncertain` reads."""
    spans = [
        show_value(lo) if lo == hi else f"{show_value(lo)}..{show_value(hi)}" for lo, hi, _ in value
    ]
    if len(value) == 1:
        return spans[0]
    return " | ".join(f"{s} @ {piece.probability}" for s, piece in zip(spans, value, strict=True))


def split_span(text: str) -> list[str]:
    """`[1, 3]`, `1..3`, `1~3` or `2±1` as a numeral, a sign and a numeral; else the text alone."""
    if (text := text.strip())[:1] != "[" or text[-1] != "]":
        return _BETWEEN.split(text, maxsplit=1)
    ends = text[1:-1].split(";" if ";" in text else ", " if ", " in text else ",")
    return [ends[0], "..", ends[1]] if len(ends) == 2 else [text]


def _ends(span: str, number: Callable[[str], Rational]) -> tuple[Rational, Rational]:
    parts = split_span(span)
    first, last = number(parts[0].strip()), number(parts[-1].strip())
    if len(parts) == 1 or parts[1] in "..~":
        return first, last
    return ratio(first - last, 1), ratio(first + last, 1)
