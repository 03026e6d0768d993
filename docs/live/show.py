"""Numbers and tables as Markdown. Every page's examples can use these names."""

from fractions import Fraction
from numbers import Rational

__all__ = ["bold", "counts", "decimal", "number", "print_table"]

_LONGEST_DENOMINATOR = 200


def decimal(value, places=3):
    """A number to so many decimal places."""
    return f"{float(value):,.{places}f}".replace("-", "−")


def number(value):
    """A short fraction as it is, and any other number to three places."""
    if isinstance(value, Rational):
        exact = Fraction(value)
    else:
        exact = Fraction(float(value)).limit_denominator(_LONGEST_DENOMINATOR)
    if exact.denominator <= _LONGEST_DENOMINATOR and exact == value:
        return str(exact).replace("-", "−")
    return decimal(value)


def counts(values):
    """Class counts, as (9, 5)."""
    return "(" + ",\N{NO-BREAK SPACE}".join(map(number, values)) + ")"


def text(value):
    """Text as it is, a list with commas, and a number by `number`."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, (list, tuple)):
        return ", ".join(map(text, value))
    return "–" if value is None else number(value)


def bold(row, winner=True):
    """A table's row, in bold if it is the winner's."""
    return [f"**{text(cell)}**" for cell in row] if winner else row


def table(header, rows):
    """A table."""
    lines = [[text(cell).replace("|", "\\|") for cell in row] for row in [header, *rows]]
    lines.insert(1, ["---"] * len(header))
    return "\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def print_table(header, rows):
    """Print a table, in a `python render` block."""
    print(table(header, rows))
