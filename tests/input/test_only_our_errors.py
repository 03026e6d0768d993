"""Whatever is done to an input, the result is an answer or one of our own refusals.

Each test also checks that both outcomes occur, so that it cannot pass by refusing everything.
"""

import copy
import json
import os
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from refimpl import RefimplError, fit, make_table, read_params, read_queries, read_table
from refimpl.conformance.cases import load_cases
from refimpl.methods import METHODS
from refimpl.protocol import solve_line
from refimpl.toys import FOLDER
from tests.input.shapes import CSV
from tests.input.test_arff import ARFF

ROUNDS = int(os.environ.get("REFIMPL_ROUNDS", "400"))
SCRAPS = [
    *(*',,;\t|\n\n\r""\' ?%#{}[]@\\.-+e019/=±²٣é\0\x1b\u2028', "..", "NA", "id", "_lo", "_hi"),
    *("1e999", "9" * 120, "@data", "@attribute", "1,234", "nan", "true"),
]
ODD_JSON = [
    *(None, True, 0, -1, 1, 7, 2.5, 10**30, 1e308, "", "x", "0", "-1", "1/0", "1e400", "1e-400"),
    *([], {}, [[]], [None], ["1", "2"], [["1", "2", "1"]], {"x": 1}, "\ud800", "uncertain"),
]
ODD_PYTHON = [
    *ODD_JSON,
    *(float("nan"), float("inf"), Decimal("NaN"), Decimal("sNaN"), Fraction(1, 3), 10**5000),
    *((1, 2), (2, 1), (1, None), b"x", {1}, 1j, object()),
]
TABLES = [CSV, ARFF, "a;w_lo;w_hi;y\n1,5;1;2;p\n2,5;;;q\n", Path(FOLDER, "clinic.csv").read_text()]


def damaged(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = (
            text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.choice([0, 0, 1, 3, 30, 300]) :]
        )
    return text


def altered(rng, value, oddities):
    """A copy with one part, at any depth, replaced, dropped or doubled."""
    if not (isinstance(value, (list, dict)) and value) or rng.random() < 0.05:
        return rng.choice(oddities)
    value = copy.copy(value)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (chance := rng.random()) < 0.08:
        del value[key]
    elif chance < 0.16 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = altered(rng, value[key], oddities)
    return value


def try_out(action):
    outcomes = Counter()
    for seed in range(ROUNDS):
        try:
            action(Random(seed))
            outcomes["answered"] += 1
        except RefimplError:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert min(outcomes["answered"], outcomes["refused"]) > ROUNDS // 50


def test_tables(saved):
    def action(rng):
        options = rng.choice([{}, {}, {"header": False}, {"decimal": ","}, {"missing": "1"}])
        table = read_table(saved(damaged(rng, rng.choice(TABLES))), **options)
        fit(rng.choice(METHODS), table).predict_values(table.values(0))

    try_out(action)


@pytest.mark.parametrize("as_test", [False, True])
def test_queries(saved, as_test):
    tables = {text: read_table(saved(text)) for text in TABLES}

    def action(rng):
        text, header = rng.choice(TABLES), rng.choice([None, None, False])
        file, table = saved(damaged(rng, text)), tables[text]
        if as_test:
            return read_table(file, like=table, header=header)
        return read_queries(file, table.schema, header=header)

    try_out(action)


def test_parameter_files(saved):
    text = 'min_support = "5%"\ncorrection = 0.5\n' + Path(FOLDER, "clinic.toml").read_text()
    table = read_table("clinic")
    try_out(lambda rng: fit("cost-sensitive", table, **read_params(saved(damaged(rng, text)))))


def test_rows_from_python():
    lists = [["x", "n", "y"], [1, "p", "a"], [[2, 3], "q", "b"]]
    dicts = [dict(zip(lists[0], row, strict=True)) for row in lists[1:]]
    columns = {"x": [1, 2], "y": ["a", "b"]}
    try_out(lambda rng: make_table(altered(rng, rng.choice([lists, dicts, columns]), ODD_PYTHON)))


@pytest.mark.parametrize("as_text", [False, True])
def test_solve(as_text):
    by_op = {}
    for case in load_cases():
        if len(json.dumps(case.request)) < 1500:
            by_op.setdefault((str(case.request.get("op")), case.method), []).append(case.request)

    def action(rng):
        request = rng.choice(rng.choice(list(by_op.values())))
        if as_text:
            line = damaged(rng, json.dumps(request)) if rng.random() < 0.9 else json.dumps(request)
        else:
            line = json.dumps(altered(rng, request, ODD_JSON))
        try:
            answer = json.loads(solve_line(line))
        except RefimplError as error:
            raise AssertionError("a refusal must be an answer") from error
        if "error" in answer:
            raise RefimplError(answer["message"])

    try_out(action)
