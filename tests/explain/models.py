"""The models that these tests explain and draw."""

import random
import re

from refimpl import Attribute, Schema, Table, fit, read_params, read_table
from refimpl.show.explain import nodes
from refimpl.show.explain.teacher import teacher_of
from refimpl.toys import FOLDER
from tests.tables import table

MARKUP = '<b>&"</noscript><script>x'
LABELS = [MARKUP, "轴承温度过高", "\\N &lt; 😀", "WIDE MAMMOTH, " * 12 + "end", "two\nlines\x1b[0m"]
"""Users' words that must stay text, and fit their boxes."""
PUMP = {"noise": "none", "heat": 45, "pressure": 3}
BIRD = {"wingspan": "26..30", "weight": "16..24"}


def clinic(**params):
    costs = read_params(f"{FOLDER}/clinic.toml")
    return fit("cost-sensitive", read_table("clinic"), **costs | params)


def toy(method, **params):
    name = {"c45": "weather", "case-based": "pumps", "uncertain": "birds"}[method]
    return fit(method, read_table(name), **params)


def awkward(method, labels=LABELS, copies=3):
    """A model in which the names, values, classes and ids are all these labels."""
    attributes = [Attribute(labels[0], "nominal", tuple(labels)), Attribute(labels[1], "numeric")]
    rows = [[label, 1, label] for label in labels] * copies
    return fit(method, Table(Schema(attributes, labels, labels[0]), rows, ids=labels * copies))


def raising():
    """C4.5 splits on a1 and then on a0, and pruning raises the second split to the root."""
    rows = ["pppA", "pppB", "ppqA", "qppB", "qpqA", "qpqB", "qqpB", "qqpB"]
    return fit("c45", table("nnn", rows))


def loans(method="c45", **params):
    """A deep and noisy tree, with long names, values that no row has, and much to prune."""
    draw = random.Random(4).choice
    values = ("none at all", "up to two hundred", "two hundred or more", "not known")
    attributes = [Attribute(f"account_status_{i}", "nominal", values) for i in range(6)]
    attributes += [Attribute(f"credit_amount_{i}", "numeric") for i in range(6)]
    rows = [
        [*(draw(values[: 2 if i else 4]) for i in range(6)), *(draw(range(5)) for _ in range(6))]
        for _ in range(700)
    ]
    for row in rows:
        row.append(draw(["good"] * (9 if row[0] in values[2:] else 1) + ["bad"]))
    return fit(method, Table(Schema(attributes, ["good", "bad"]), rows), **params)


def temperatures(**params):
    """Intervals whose ends have 16 digits, in three classes."""
    draw = random.Random(1).gauss
    lows = [(draw(10 * (i % 3), 4), "ABC"[i % 3]) for i in range(90)]
    return fit("uncertain", table("u", [[(x, x + draw(6, 1)), c] for x, c in lows]), **params)


def flat(text):
    """The text on one line, with tables' cells one space apart."""
    return " ".join(text.split())


def titles(text):
    """The names of the nodes that an explanation has a section on."""
    return re.findall(r"^Node ([\d.]+):", text, re.MULTILINE)


def what_decided(model, node):
    return nodes.what_decided(teacher_of(model), node)[0]


def scores_table(model, node):
    return nodes.what_decided(teacher_of(model), node)[1]
