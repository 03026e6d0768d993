"""Tables to measure on: generated ones, and other forms of the public ones."""

import csv
import random

from refimpl import Attribute, Schema, Table
from refimpl.core.cells import show_uncertain
from refimpl.core.numerals import show_value


def generated(size, intervals=False, missing=0.0):
    """Six numbers with two decimals, two nominal attributes, three classes, 5% of labels random."""
    rng = random.Random(size)

    def number(x):
        half = rng.uniform(0, 0.5)
        return (f"{x - half:.2f}", f"{x + half:.2f}") if intervals else f"{x:.2f}"

    def row():
        xs, words = [rng.uniform(0, 10) for _ in range(6)], rng.choices("pqrs", k=2)
        score = xs[0] + xs[1] - xs[2] / 2 + 3 * (words[0] == "p")
        label = rng.choice("ABC") if rng.random() < 0.05 else "ABC"[(score > 6) + (score > 10)]
        cells = [*map(number, xs), *words]
        return [*(None if rng.random() < missing else cell for cell in cells), label]

    attributes = [Attribute(f"x{i}", "uncertain" if intervals else "numeric") for i in range(6)]
    attributes += [Attribute(f"n{i}", "nominal", tuple("pqrs")) for i in range(2)]
    return Table(Schema(attributes, "ABC"), [row() for _ in range(size)])


def rows_of(table):
    return list(map(table.cells, range(len(table))))


def spelled(cell):
    if cell is None or isinstance(cell, str):
        return cell
    return show_uncertain(cell) if isinstance(cell, tuple) else show_value(cell)


def write_csv(table, path):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*table.schema.names, table.schema.target])
        writer.writerows([spelled(cell) or "?" for cell in row] for row in rows_of(table))
    return path
