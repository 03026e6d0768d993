"""A small table with a bit of everything, and tables as plain data."""

from fractions import Fraction

from refimpl import Attribute

CSV = """\
id,city,income,age,bought
a,São Paulo,1200.5,20..24,yes
b,北京,0.25,31,no
c,"Paris, TX",?,40..44,no
d,北京,-3,?,yes
"""

CONTENT = (
    (
        Attribute("city", "nominal", ("Paris, TX", "São Paulo", "北京")),
        Attribute("income", "numeric"),
        Attribute("age", "uncertain"),
    ),
    ("bought", ("no", "yes")),
    ["a", "b", "c", "d"],
    [
        ["São Paulo", Fraction(2401, 2), ((20, 24, 1),), "yes"],
        ["北京", Fraction(1, 4), ((31, 31, 1),), "no"],
        ["Paris, TX", None, ((40, 44, 1),), "no"],
        ["北京", -3, None, "yes"],
    ],
)


def content(table):
    schema = table.schema
    rows = [table.cells(row) for row in range(len(table))]
    return schema.attributes, (schema.target, schema.classes), table.ids, rows


def column(table, position=0):
    return [table.cells(row)[position] for row in range(len(table))]


def one_column(cells, delimiter=","):
    """A file whose only attribute, x, has these cells."""
    return f"x{delimiter}y\n" + "".join(f'"{cell}"{delimiter}c\n' for cell in cells)
