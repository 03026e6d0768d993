"""Small tables for tests: written out, or drawn from a seed."""

import random
from fractions import Fraction

from refimpl import Attribute, Schema, Table
from refimpl.protocol.answers import write_node


def table(kinds, rows, classes=None):
    """`kinds` has a letter per column: n for nominal, x for numeric, u for uncertain."""
    rows = [list(row) for row in rows]

    def declared(column):
        return tuple(sorted({str(row[column]) for row in rows if row[column] is not None}))

    kind = {"n": "nominal", "x": "numeric", "u": "uncertain"}
    attributes = [
        Attribute(f"a{i}", kind[letter], declared(i) if letter == "n" else ())
        for i, letter in enumerate(kinds)
    ]
    return Table(Schema(attributes, classes or declared(-1)), rows)


def random_rows(seed, uncertain=False):
    """Kinds and rows with few distinct values, so that ties are common; some values are missing."""
    rng = random.Random(seed)
    kinds = "".join(rng.choices("nxuu" if uncertain else "nxx", k=rng.randint(1, 3)))
    missing = rng.choice([0, 0, 0.2])

    def interval():
        lo = rng.randint(0, 5)
        return lo, lo + rng.randint(0, 3)

    def cell(kind):
        if rng.random() < missing:
            return None
        if kind == "u" and rng.random() < 0.2:
            return [(*interval(), Fraction(1, 3)), (*interval(), Fraction(2, 3))]
        return {"n": rng.choice("pqr"), "x": Fraction(rng.randint(0, 7), 2), "u": interval()}[kind]

    classes = "ABC"[: rng.randint(2, 3)]
    return kinds, [[*map(cell, kinds), rng.choice(classes)] for _ in range(rng.randint(4, 24))]


def tree_of(model):
    """The tree as plain data."""
    return write_node(model.tree, model.schema)
