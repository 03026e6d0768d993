"""Tables to measure on: generated ones, and other forms of the public ones."""

import csv
import random
from itertools import product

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


def write_arff(table, path):
    """For a table that is all nominal."""
    schema = table.schema
    declared = [*((a.name, a.values) for a in schema.attributes), (schema.target, schema.classes)]
    header = [f"@attribute {name} {{{','.join(values)}}}" for name, values in declared]
    path.write_text("\n".join(["@relation r", *header, "@data", *map(",".join, rows_of(table))]))
    return path


def write_rows(rows, path):
    with path.open("w", newline="") as file:
        header = [*(f"c{i}" for i in range(len(rows[0]) - 1)), "class"]
        csv.writer(file).writerows([header, *rows])
    return path


def gaussian(size, columns=6, intervals=False):
    """Three classes, which shift the first six columns. Numbers have 17 digits, as from pandas."""
    rng = random.Random(size + columns)

    def cell(mean):
        x, half = rng.gauss(mean, 1), rng.uniform(0, 0.5)
        return f"{x - half!r}..{x + half!r}" if intervals else repr(x)

    labels = rng.choices(range(3), k=size)
    return [[*(cell(y * (-0.8) ** c * (c < 6)) for c in range(columns)), "ABC"[y]] for y in labels]


def nominal(size, columns, missing=0.0):
    """Three classes, and four values to a column, of which a third follow the class."""
    rng = random.Random(size + columns)

    def cell(typical):
        value = typical % 4 if rng.random() < 1 / 3 else rng.randrange(4)
        return "?" if rng.random() < missing else "pqrs"[value]

    labels = rng.choices(range(3), k=size)
    return [[*(cell(y + c) for c in range(columns)), "ABC"[y]] for y in labels]


def rule_table(*values):
    """Every combination of nominal values once, classed by a rule, as in UCI's car and nursery."""

    def label(codes):
        first, second, third, *middle, last = codes
        score = 2 * first + second + (third > 1) * middle[-1] + (middle[0] > 1) + last
        return "none" if last == 0 else "ABCD"[min(3, score // 3)]

    return [[*(f"v{c}" for c in codes), label(codes)] for codes in product(*map(range, values))]


def yes_or_no(size, columns):
    """Two classes by a nested rule on a few of many binary columns, with 1% of labels wrong."""
    rng = random.Random(size)

    def row():
        x = [rng.random() < (0.2 if c % 3 else 0.5) for c in range(columns)]
        won = x[20] or (not x[9] and (x[32] or (x[0] != x[14] and (x[5] or (x[3] and x[6])))))
        return [*("ft"[each] for each in x), "won" if won != (rng.random() < 0.01) else "lost"]

    return [row() for _ in range(size)]
