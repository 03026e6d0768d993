"""The models that these tests explain and draw."""

import re

from refimpl import Attribute, Schema, Table, fit, read_params, read_table
from refimpl.toys import FOLDER
from tests.tables import table

MARKUP = '<b>&"</noscript><script>x'
LABELS = [MARKUP, "轴承温度过高", "\\N &lt; 😀", "WIDE MAMMOTH, " * 12 + "end", "two\nlines\x1b[0m"]
"""Users' words that must stay text, and fit their boxes."""
PUMP = {"noise": "none", "heat": 45, "pressure": 3}
BIRD = {"wingspan": "26..30", "weight": "16..24"}


def clinic(**params):
    costs = read_params(FOLDER / "clinic.toml")
    return fit("cost-sensitive", read_table("clinic"), **costs | params)


def toy(method, **params):
    name = {"c45": "weather", "case-based": "pumps", "uncertain": "birds"}[method]
    return fit(method, read_table(name), **params)


def awkward(method, labels=LABELS):
    """A model in which the names, values, classes and ids are all these labels."""
    attributes = [Attribute(labels[0], "nominal", tuple(labels)), Attribute(labels[1], "numeric")]
    rows = [[label, 1, label] for label in labels] * 3
    return fit(method, Table(Schema(attributes, labels, labels[0]), rows, ids=labels * 3))


def raising():
    """C4.5 splits on a1 and then on a0, and pruning raises the second split to the root."""
    rows = ["pppA", "pppB", "ppqA", "qppB", "qpqA", "qpqB", "qqpB", "qqpB"]
    return fit("c45", table("nnn", rows))


def flat(text):
    """The text on one line, with tables' cells one space apart."""
    return " ".join(text.split())


def titles(text):
    """The names of the nodes that an explanation has a section on."""
    return re.findall(r"^Nodes? ([\d.–]+):", text, re.MULTILINE)
